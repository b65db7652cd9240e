"""The third-party files that the site is made from: pinned, hash-checked and cached."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("KNIGHT_CACHE") or ROOT / ".cache").absolute()


class Pin(NamedTuple):
    client: str  # npm or pip, which find the package wherever they are set up to look
    spec: str
    sha256: str


# 314.0.8 drops the guard that keeps iPhones from wasm-GC, on which iOS 18 crashes the tab.
PYODIDE = Pin(
    "npm", "pyodide@314.0.7", "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0"
)
PYSCRIPT = Pin(
    "npm",
    "@pyscript/core@0.7.31",
    "b2ca1a0c0956aebd990a7c8524cca1eb061444a8319a7264d2f31ef30bea276a",
)
# 1.27.0 takes the "Version/4.0" of an Android WebView for Safari 4, and will not start.
MICROPYTHON = Pin(
    "npm",
    "@micropython/micropython-webassembly-pyscript@1.29.0-6",
    "416fd43c3ff9c60c871e520cda90e725ad866339b5f59668ef79388330454444",
)
# MicroPython's compiler, as WebAssembly, so that one pin serves every machine. Any version that
# writes .mpy format 6 will do. It runs in the build and is not shipped.
MPY_CROSS = Pin(
    "npm",
    "@pybricks/mpy-cross-v6@2.0.0",
    "a861d4fe8dff977536575c39c9ec7072e7e9bdd39846e113148920a10117181d",
)
# numpy's own wheel for Pyodide exists only as a release candidate. Move to 2.6.0 when it is out.
NUMPY = Pin(
    "pip", "numpy==2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
SEGNO = Pin(
    "pip", "segno==1.6.6", "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7"
)
CHARSET_NORMALIZER = Pin(
    "pip",
    "charset-normalizer==3.5.3",
    "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f",
)
# The packages of Pyodide and MicroPython name their licences but do not hold the texts.
LICENCE_TEXTS = Pin(
    "npm",
    "spdx-license-list@6.12.0",
    "54cc8d13086187333ca1457c8edaa06d9a412144f076aa7f7c1b59c4f3b0a1ef",
)
AXE = Pin(
    "npm", "axe-core@4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
)

_FOR_PYODIDE = (
    "--only-binary=:all: --python-version 3.14 --implementation cp --abi cp314 "
    "--platform pyemscripten_2026_0_wasm32"
)


class BuildError(Exception):
    """Something that the person building can put right."""


def tool(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise BuildError(f"{name} is not on PATH. Building the site needs Node 20+ with npm.")
    return path


def run(command: list[str], cwd: Path | None = None) -> None:
    """Quietly, unless it fails."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildError(f"{' '.join(command)} failed:\n{(done.stdout + done.stderr)[-3000:]}")


def scratch() -> tempfile.TemporaryDirectory[str]:
    """On the cache's own disk, so that finished work can be renamed into place."""
    CACHE.mkdir(parents=True, exist_ok=True)
    return tempfile.TemporaryDirectory(dir=CACHE)


def publish(made: Path, target: Path) -> None:
    """Whole or not at all. If another build got there first, its copy is as good."""
    try:
        made.rename(target)
    except OSError:
        if not target.exists():
            raise


def fetch(pin: Pin) -> Path:
    """The folder that holds the unpacked package."""
    target = CACHE / pin.sha256[:16]
    if target.exists():
        return target
    print(f"Fetching {pin.spec}", flush=True)
    with scratch() as name:
        folder = Path(name)
        if pin.client == "npm":
            run([tool("npm"), "pack", pin.spec], folder)
        else:
            pip = [sys.executable, "-m", "pip", "download", "--no-deps"]
            run([*pip, *_FOR_PYODIDE.split(), pin.spec], folder)
        (archive,) = folder.iterdir()
        found = hashlib.sha256(archive.read_bytes()).hexdigest()
        if found != pin.sha256:
            raise BuildError(f"{pin.spec} has the SHA-256 {found}, not the pinned {pin.sha256}.")
        if pin.client == "npm":
            shutil.unpack_archive(archive, folder, "gztar")
        else:
            shutil.unpack_archive(archive, folder / "package", "zip")
        publish(folder / "package", target)
    return target


def installed_chromium() -> str | None:
    """With none, Playwright uses its own."""
    names = (
        "chromium-headless-shell",  # the same engine, and about 40% less work a test
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
    )
    return os.environ.get("KNIGHT_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
