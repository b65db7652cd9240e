"""A static host for the tests: on loopback, under a sub-path, and able to misbehave."""

import gzip
import mimetypes
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from inputs import installed_chromium

ROOT = Path(__file__).parents[1]
SUB_PATH = "/games/knight/"
_TYPES = {".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm"}

# Chromium would keep calling its own services.
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def launch_chromium(playwright, *flags, profile=None, gpu=False, **options):
    """An emulated GPU is slower than none."""
    path = installed_chromium()
    options |= {
        "executable_path": path,
        "args": [*CHROMIUM_FLAGS, *flags, *([] if gpu else ["--disable-gpu"])],
    }
    if profile:
        return playwright.chromium.launch_persistent_context(profile, **options)
    return playwright.chromium.launch(**options)


@cache
def _zipped(data):
    return gzip.compress(data, 6)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # browsers ignore an ETag in 1.0

    def do_GET(self):
        host = self.server.host
        name = self.path.split("?")[0].removeprefix(SUB_PATH) or "index.html"
        if name not in host.files:
            host.missing.append(self.path)
            return self.send_error(404)
        while any(part in name for part in host.held):
            time.sleep(0.02)
        data = _zipped(host.files[name]) if host.gzip else host.files[name]
        tag = f'"{hash(host.files[name])}"'
        is_cut = any(part in name for part in host.cut)
        is_known = self.headers["If-None-Match"] == tag and not is_cut
        self.send_response(304 if is_known else 200)
        kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "text/plain"
        self.send_header("Content-Type", kind)
        self.send_header("Connection", "close")
        self.send_header("ETag", tag)
        is_lasting = host.caches_for_ever and "/" in name
        self.send_header(
            "Cache-Control", "max-age=31536000, immutable" if is_lasting else "no-cache"
        )
        if host.gzip:
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        if not is_known:
            host.sent.append((name, len(data)))
            host.send(self.wfile, data[: len(data) // 3] if is_cut else data)
        return None

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """Browsers hang up mid-download all the time."""


class Host:
    """Files whose names contain something in `held` wait, and those in `cut` break off."""

    def __init__(self, files, gzip=False, bytes_per_second=0):
        self.files, self.gzip = dict(files), gzip
        self.held, self.cut, self.sent, self.missing = [], [], [], []
        self.caches_for_ever = False  # the folders, as docs/publishing.md advises
        self._rate, self._line = bytes_per_second, threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.host = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        for data in files.values() if gzip else ():
            _zipped(data)

    def send(self, stream, data):
        """All connections share one line, as they do on a phone."""
        size = 16384 if self._rate else len(data) or 1
        for at in range(0, len(data), size):
            if self._rate:
                with self._line:
                    time.sleep(len(data[at : at + size]) / self._rate)
            stream.write(data[at : at + size])

    def close(self):
        self.held.clear()
        self._server.shutdown()
        self._server.server_close()
