"""Serve the built site on loopback. Standard library only: the build uses it too."""

import contextlib
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

DEFAULT_PORT = 8000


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

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the browser left mid-download
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not news."""


def serve(site: Path, port: int | None, open_browser: bool) -> None:
    """Until interrupted. With no port asked for, any free one stands in for a busy default."""
    handler = partial(SiteHandler, directory=str(site))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", DEFAULT_PORT if port is None else port), handler)
    except (OSError, OverflowError) as error:
        if port is not None:
            raise OSError(f"cannot listen on port {port}: {error}") from None
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    with server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Knight's Tour is at {address} (Ctrl-C stops it)", flush=True)
        if open_browser:
            webbrowser.open(address)
        server.serve_forever()
