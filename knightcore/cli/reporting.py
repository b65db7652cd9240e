"""How the commands show their work and their answers."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from knightcore.cli.files import replace_file
from knightcore.formats.links import link_code
from knightcore.formats.text import as_data, as_labelled_grid, header_line, is_printable
from knightcore.formats.writing import WRITERS, check_exportable, write
from knightcore.rules.errors import LimitError, bad_input, excerpt
from knightcore.rules.limits import MAX_SHARED, PAGE_SQUARES
from knightcore.rules.position import Position, cells_of

STATUS = {
    "solved": 0,
    "valid": 0,
    "made": 0,
    "impossible": 1,
    "invalid": 1,
    "error": 2,
    "unknown": 3,
}


def with_progress(advance: Callable[[float], object], describe: Callable[[], str]) -> None:
    """Work until `advance` says that it is over. Only a terminal sees the progress line."""
    shown = False
    try:
        while not advance(0.5):
            if sys.stderr.isatty():
                print(f"\r\x1b[K{describe()}", end="", file=sys.stderr, flush=True)
                shown = True
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def output_format(args: Namespace, position: Position) -> str | None:
    """Settled before the work, so that a slip in a file name wastes none of it."""
    kind: str | None = args.format
    if args.output and not kind:
        suffix = Path(args.output).suffix.lower().lstrip(".")
        kind = "grid" if suffix == "txt" else suffix
        if kind not in WRITERS:
            wanted = "a name ending in .txt, .csv, .json, .svg or .png"
            raise bad_input("bad_argument", name="-o", wanted=wanted, text=excerpt(args.output))
    if kind:
        check_exportable(position, kind, args.style)
    if args.json:
        check_exportable(position, "json")
    return kind


def report(
    args: Namespace,
    kind: str | None,
    position: Position,
    status: str,
    reason: object,
    remark: str = "",
    **more: object,
) -> int:
    has_route = status in ("solved", "valid", "invalid", "made")
    if args.output and status == "invalid":
        print(f"knightcore: {args.output} was not written, as this is no tour.", file=sys.stderr)
    elif kind and has_route:
        data = write(position, kind, args.style)
        data = data.encode() if isinstance(data, str) else data
        if args.output:
            replace_file(Path(args.output), data)
        elif not args.json:
            sys.stdout.buffer.write(data)
            if reason:
                print(reason, file=sys.stderr)
            return STATUS[status]
    link = _link(args.site, position) if has_route else None
    if args.json:
        told = {"status": status, **as_data(position), "reason": reason and str(reason)}
        print(json.dumps(told | more | {"link": link}))
        return STATUS[status]
    heading = header_line(position, holes=False, clues=False)
    print(f"{heading}: {status}." + (f" {reason}" if reason else ""))
    if remark:
        print(remark)
    if is_printable(position) and (cells_of(position) or position.clues):
        print(f"\n{as_labelled_grid(position)}")
    elif has_route and not args.output and cells_of(position):
        print("The board is too large to print. Use -o FILE or --format.")
    if link:
        print(link)
    return STATUS[status]


def _link(site: str, position: Position) -> str | None:
    board = position.board
    if board.rows * board.cols > PAGE_SQUARES:
        return None
    code = link_code(position)
    return f"{site}?t={code}" if len(code) < MAX_SHARED else None


def report_error(error: Exception, as_json: bool) -> int:
    message = str(error)
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    gave_up = isinstance(error, LimitError) and error.key.startswith("count_")
    status = "unknown" if gave_up else "error"
    if as_json:
        blank = dict.fromkeys(("rows", "cols", "route"))
        print(json.dumps({"status": status, **blank, "reason": message}))
    print(f"knightcore: {message}", file=sys.stderr)
    return STATUS[status]
