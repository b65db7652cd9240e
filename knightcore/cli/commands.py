"""What each command does. Each returns the exit status."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from knightcore import api
from knightcore.cli import serving
from knightcore.cli.pictures import pixels_of
from knightcore.counting.total import count_tours, counted
from knightcore.formats.links import link_code
from knightcore.formats.text import as_data, as_labelled_grid, header_line
from knightcore.formats.writing import WRITERS, check_exportable, write
from knightcore.jobs.timed import Job
from knightcore.reading.candidates import Reading
from knightcore.reading.choosing import readings
from knightcore.reading.decoding import is_screenshot
from knightcore.results import as_position
from knightcore.rules.board import Board, tour_length
from knightcore.rules.errors import LimitError, bad_input, excerpt
from knightcore.rules.limits import MAX_SHARED, MAX_TEXT, PAGE_SQUARES
from knightcore.rules.messages import ENGLISH
from knightcore.rules.notation import parse_size, parse_square
from knightcore.rules.position import Position, cells_of, is_won, parse_position
from knightcore.rules.reasons import sentence

_STATUS = {"solved": 0, "valid": 0, "impossible": 1, "invalid": 1, "error": 2, "unknown": 3}
_LARGEST_PRINTED = 10_000  # squares


def _position(args: Namespace) -> Position:
    return parse_position(args.size, args.route, args.holes, args.end, args.closed)


def _with_progress(advance: Callable[[float], object], describe: Callable[[], str]) -> None:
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


def _output_format(args: Namespace, position: Position) -> str | None:
    """Settled before the work, so that a slip in a file name wastes none of it."""
    kind: str | None = args.format
    if args.output and not kind:
        suffix = Path(args.output).suffix.lower().lstrip(".")
        kind = "grid" if suffix == "txt" else suffix
        if kind not in WRITERS:
            wanted = "a name ending in .txt, .csv, .json, .svg or .png"
            raise bad_input("bad_argument", name="-o", wanted=wanted, text=excerpt(args.output))
    for wanted_kind in (kind, "json" if args.json else None):
        if wanted_kind:
            check_exportable(position, wanted_kind)
    return kind


def _report(
    args: Namespace,
    kind: str | None,
    position: Position,
    status: str,
    reason: object,
    **more: object,
) -> int:
    board = position.board
    has_route = status in ("solved", "valid", "invalid")
    if kind and has_route:
        data = write(position, kind)
        data = data.encode() if isinstance(data, str) else data
        if args.output:
            Path(args.output).write_bytes(data)
        elif not args.json:
            sys.stdout.buffer.write(data)
            if reason:
                print(reason, file=sys.stderr)
            return _STATUS[status]
    link = _link(args.site, position) if has_route else None
    if args.json:
        told = {"status": status, **as_data(position), "reason": reason and str(reason)}
        print(json.dumps(told | more | {"link": link}))
        return _STATUS[status]
    print(f"{header_line(position, holes=False)}: {status}." + (f" {reason}" if reason else ""))
    if board.rows * board.cols <= _LARGEST_PRINTED and cells_of(position):
        print(f"\n{as_labelled_grid(position)}")
    elif has_route and not args.output and cells_of(position):
        print("The board is too large to print. Use -o FILE or --format.")
    if link:
        print(link)
    return _STATUS[status]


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
    return _STATUS[status]


def solve(args: Namespace) -> int:
    position = _position(args)
    kind = _output_format(args, position)
    search = api.start(
        position.board,
        position.route,
        position.closed,
        position.end,
        args.method,
        args.seed,
        args.time_limit,
        order=args.order,
    )
    _with_progress(
        search.advance,
        lambda: f"{search.elapsed:.0f} s, {search.attempts:,} tried, best {search.best_depth:,}",
    )
    result = search.stop()
    shown = as_position(result.tour) if result.tour else position
    code = result.reason and result.reason.code
    return _report(
        args, kind, shown, result.status, result.reason, reason_code=code, attempts=result.attempts
    )


def check(args: Namespace) -> int:
    board = parse_size(args.board) if args.board else None
    data = _read_file(args.file)
    if is_screenshot(data):
        return _from_screenshot(args, data)
    found = readings(data, board)
    verdicts = [_verdict(each) for each in found]
    if len(found) == 1:
        position, (status, reason) = found[0].position, verdicts[0]
        return _report(args, _output_format(args, position), position, status, reason)
    if args.output or args.format:
        raise bad_input("text_several_out", n=len(found))
    valid = sum(status == "valid" for status, _ in verdicts)
    overall, summary = (
        "valid" if valid == len(found) else "invalid",
        f"{valid} of {len(found)} routes are tours.",
    )
    if args.json:
        routes = [
            {"status": status, **as_data(each.position), "reason": reason}
            for each, (status, reason) in zip(found, verdicts)
        ]
        first = next(each for each in routes if each["status"] == overall)
        print(json.dumps(first | {"routes": routes}))
        return _STATUS[overall]
    for number, (each, (status, reason)) in enumerate(zip(found, verdicts), 1):
        board_line = header_line(each.position, holes=False)
        print(f"Route {number}, {board_line}: {status}. {reason or ''}".strip())
    print(summary)
    return _STATUS[overall]


def _read_file(name: str) -> bytes:
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as source:
        return source.read(MAX_TEXT + 1)


def _verdict(reading: Reading) -> tuple[str, str | None]:
    """With whatever the reading assumed."""
    position, reason = reading.position, str(reading.fault or "")
    visited, total = len(cells_of(position)), tour_length(position.board)
    if not reason and visited < total:
        reason = f"The route is legal, but visits only {visited:,} of the {total:,} squares."
    elif not reason and not is_won(position):
        reason = "The route visits every square, but does not end where it must."
    notes = [sentence(each["key"], each["values"], ENGLISH) for each in reading.assumed]
    return "invalid" if reason else "valid", " ".join([reason, *notes]).strip() or None


def scan(args: Namespace) -> int:
    return _from_screenshot(args, _read_file(args.file))


def _from_screenshot(args: Namespace, data: bytes) -> int:
    """Shows how it was read, and how the game goes on."""
    seen = api.scan(pixels_of(data))
    frame, named = Board(seen.rows, seen.cols), getattr(args, "knight", "")
    knight = parse_square(frame, named) if named else seen.knight
    if seen.visited and not knight:
        raise bad_input("scan_no_knight")
    board = Board(seen.rows, seen.cols, (seen.holes | seen.visited) - {knight})
    position = Position(board, [knight] if knight else [])
    result = api.solve(board, position.route)
    if not args.json and not args.format:
        signs = dict.fromkeys(seen.holes, "#") | dict.fromkeys(seen.visited, "x") | {knight: "N"}
        doubt = "" if seen.sure else " Check this against the picture."
        print(f"Read as this, with x for visited and N for the knight.{doubt}\n")
        for row in range(seen.rows):
            print(" ".join(signs.get((row, col), ".") for col in range(seen.cols)))
        print()
    shown = as_position(result.tour) if result.tour else position
    read = {"visited": sorted(seen.visited), "holes": sorted(seen.holes), "knight": knight}
    kind = _output_format(args, position)
    return _report(args, kind, shown, result.status, result.reason, seen=read | {"sure": seen.sure})


def count(args: Namespace) -> int:
    position = _position(args)
    job = Job(lambda: count_tours(position), args.time_limit)
    _with_progress(job.advance, lambda: f"counting, {job.elapsed:.0f} s")
    total = counted(job)
    sys.set_int_max_str_digits(0)  # a long board's count can pass Python's default
    told = {"status": "counted", **as_data(position), "reason": None, "count": total}
    print(json.dumps(told) if args.json else total)
    return 0


def serve(args: Namespace) -> int:
    package = Path(__file__).parents[1]
    for site in (package / "_site", package.parent / "dist"):
        if (site / "index.html").exists():
            serving.serve(site, args.port, not args.no_browser)
            return 0
    raise OSError("this copy has no built site; in a checkout, run `python build/make.py serve`")
