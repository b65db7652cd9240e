"""Serve the built site on loopback. Standard library only: the build uses it too."""

import contextlib
import io
import os
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import BinaryIO

DEFAULT_PORT = 8000
SUB_PATH = "/knight/"  # at the root, the site's service worker would hide any other site here

# Takes the place of a service worker that an earlier release left at the root, and retires.
_RETIRING_WORKER = b"""skipWaiting();
onactivate = (event) => event.waitUntil(registration.unregister());
"""


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows, that would share a port that is in use


class SiteHandler(SimpleHTTPRequestHandler):
    # The system's own table can be wrong for these, and browsers insist.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".webmanifest": "application/manifest+json",
    }

    def send_head(self) -> BinaryIO | None:
        if self.path.startswith(SUB_PATH):
            self.path = self.path[len(SUB_PATH) - 1 :]
            return super().send_head()
        is_worker = self.path == "/sw.js"
        self.send_response(200 if is_worker else 302)
        if is_worker:
            self.send_header("Content-Type", "text/javascript")
        else:
            self.send_header(
                "Location", SUB_PATH + self.path.removeprefix(SUB_PATH[:-1]).lstrip("/")
            )
        self.end_headers()
        return io.BytesIO(_RETIRING_WORKER if is_worker else b"")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a reload shows a rebuild
        super().end_headers()

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the browser left mid-download
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not news."""


def serve(site: Path, port: int | None, open_browser: bool) -> None:
    """Until interrupted. With no port asked for, any free one stands in for a busy default."""
    handler = partial(SiteHandler, directory=str(site))
    try:
        server = _Server(("127.0.0.1", DEFAULT_PORT if port is None else port), handler)
    except (OSError, OverflowError) as error:
        if port is not None:
            raise OSError(f"cannot listen on port {port}: {error}") from None
        server = _Server(("127.0.0.1", 0), handler)
    with server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        print(f"Knight's Tour is at {address} (Ctrl-C stops it)", flush=True)
        if open_browser:
            webbrowser.open(address)
        server.serve_forever()
