"""`knightcore check` on a class's homework: one row to a file, as a table, JSON or CSV."""

import csv
import hashlib
import json
import os
import re
import sys
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from knightcore.arrays import route_array
from knightcore.cli.files import read_file
from knightcore.cli.reporting import STATUS
from knightcore.reading.candidates import Reading
from knightcore.reading.choosing import readings
from knightcore.reading.outcome import flaw_of, notes_of
from knightcore.rules.board import Board, cell_of, folded_text, is_move, tour_length
from knightcore.rules.errors import InputError, LimitError, bad_input, excerpt
from knightcore.rules.notation import cell_name, parse_size
from knightcore.rules.position import Position, cells_of

# A spreadsheet would take these for a formula, a number or a date.
_NOT_TEXT = re.compile(r"[\s=+\-@＝＋－＠].*|[0-9][0-9\s.,:/eE%+-]*", re.S)


@dataclass(frozen=True)
class Assignment:
    """What was set: `--board`, `--start` and `--closed`."""

    board: Board | None
    start: str
    closed: bool

    def verdict(self, reading: Reading) -> tuple[str, str | None]:
        """The status, and the first fault with whatever the reading assumed."""
        flaw = flaw_of(reading) or self._miss(reading.position)
        return "invalid" if flaw else "valid", " ".join([flaw, *notes_of(reading)]).strip() or None

    def _miss(self, tour: Position) -> str:
        board, cells = tour.board, cells_of(tour)
        first, last = cell_name(board, cells[0]), cell_name(board, cells[-1])
        if self.start and first != self.start:
            return f"The tour starts on {first}, but {self.start} was set."
        if self.closed and not is_move(board, cells[0], cells[-1]):
            return f"The tour is not closed: {last} is not a knight's move from {first}."
        return ""


def assignment_of(args: Namespace) -> Assignment:
    board, start = parse_size(args.board) if args.board else None, folded_text(args.start)
    if start and not re.fullmatch("[a-z]+[1-9][0-9]*", start):
        raise bad_input("bad_name", text=excerpt(args.start))
    if start and board:
        cell_of(board, start)  # refuses a square that is off the board
    return Assignment(board, start, args.closed)


class Mark(NamedTuple):
    file: str
    status: str
    reason: str | None
    same_as: str | None


def mark_all(args: Namespace, assignment: Assignment) -> int:
    if args.output or args.format:
        raise OSError("-o and --format write one route; for the marks, redirect --csv or --json")
    names = _files_in(args.files)
    if not names:
        raise OSError(f"there are no files in {', '.join(args.files)}")
    marks = []
    first_with: dict[tuple[Board, bytes], int] = {}  # each tour, and the first file that has it
    for at, name in enumerate(names):
        status, reason, tours = _mark(name, assignment)
        earliest = min((first_with.setdefault(tour, at) for tour in tours), default=at)
        marks.append(Mark(name, status, reason, names[earliest] if earliest < at else None))
    valid = sum(mark.status == "valid" for mark in marks)
    overall = "valid" if valid == len(marks) else "invalid"
    if args.json:
        print(json.dumps({"status": overall, "files": [mark._asdict() for mark in marks]}))
    elif args.csv:
        rows = [[_as_text(cell) for cell in mark] for mark in marks]
        csv.writer(sys.stdout, lineterminator="\n").writerows([Mark._fields, *rows])
    else:
        _print_table(marks)
        print(f"{valid} of {len(marks)} files are valid.")
    return STATUS[overall]


def _files_in(paths: list[str]) -> list[str]:
    """In name order. A folder gives all below it that is not hidden, as `.DS_Store` is."""
    names = set()
    for given in paths:
        if not Path(given).is_dir():
            names.add(str(Path(given)))
            continue
        # A folder that cannot be listed gets a row, like a file that cannot be read.
        for folder, folders, files in os.walk(given, onerror=lambda e: names.add(e.filename)):
            folders[:] = [name for name in folders if not name.startswith(".")]
            found = [Path(folder, name) for name in files if not name.startswith(".")]
            names.update(str(path) for path in found if not path.is_fifo())
    return sorted(names)


def _mark(name: str, assignment: Assignment) -> tuple[str, str | None, list[tuple[Board, bytes]]]:
    """The file's status and first fault, and a fingerprint of each whole tour in it."""
    try:
        found = readings(read_file(name), assignment.board)
    except OSError as error:
        return "error", f"{error.strerror}.", []
    except (InputError, LimitError) as error:
        return "invalid" if error.key == "text_size" else "error", str(error), []
    tours = [
        (each.position.board, hashlib.sha256(route_array(each.position).tobytes()).digest())
        for each in found
        if len(cells_of(each.position)) == tour_length(each.position.board)
    ]
    verdicts = [assignment.verdict(each) for each in found]
    at = next((at for at, (status, _) in enumerate(verdicts) if status != "valid"), 0)
    status, reason = verdicts[at]
    if reason and len(found) > 1:
        reason = f"Route {at + 1} of {len(found)}: {reason}"
    return status, reason, tours


def _printable(text: str) -> str:
    """A file's name may hold a line break, or a code that a terminal would obey."""
    return "".join(ch if ch.isprintable() else "?" for ch in text)


def _as_text(cell: str | None) -> str:
    text = _printable(cell or "")
    return "'" + text if _NOT_TEXT.fullmatch(text) else text


def _print_table(marks: list[Mark]) -> None:
    width = max(len(mark.file) for mark in marks)
    for mark in marks:
        notes = filter(None, [mark.reason, mark.same_as and f"Same tour as {mark.same_as}."])
        print(_printable(f"{mark.file:{width}}  {mark.status:7}  {' '.join(notes)}").rstrip())
