"""Reads the file that a command is given, and writes the one that it is asked for."""

import os
import secrets
import shutil
import sys
from pathlib import Path

from knightcore.rules.limits import MAX_TEXT


def read_file(name: str) -> bytes:
    """`-` is standard input. One byte past the limit is read, for the reader to refuse."""
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as source:
        return source.read(MAX_TEXT + 1)


def replace_file(path: Path, data: bytes) -> None:
    """Writes beside the file and then renames, so that a failure leaves the old file whole."""
    if path.exists() and not path.is_file():  # a pipe or a device has nothing to lose
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    draft = target.with_name(f".knightcore-{secrets.token_hex(4)}")
    try:
        if target.exists():
            target.open("ab").close()  # a rename would get round a file's being read-only
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
