"""Rebuilds the site whenever one of its sources changes."""

import threading
import time
from pathlib import Path

from assemble import write_site
from inputs import ROOT, BuildError

_SOURCES = ("index.html", "web/**/*", "knightcore/**/*")


def _stamps() -> dict[Path, int]:
    paths = (path for pattern in _SOURCES for path in ROOT.glob(pattern))
    return {p: p.stat().st_mtime_ns for p in paths if p.is_file() and "__pycache__" not in p.parts}


def keep_built(out: Path) -> None:
    """Builds now, and then in the background for as long as the program runs."""
    built = _stamps()
    write_site(out, with_lines=True)

    def watch() -> None:
        nonlocal built
        while True:
            time.sleep(0.5)
            try:
                if (now := _stamps()) != built:
                    built = now
                    write_site(out, with_lines=True)
                    print("Rebuilt. Reload the page.", flush=True)
            except (BuildError, OSError, SyntaxError) as error:
                print(f"Not rebuilt: {error}", flush=True)

    threading.Thread(target=watch, daemon=True).start()
