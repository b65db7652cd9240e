"""What each command does. Each returns the exit status."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from knightcore import api
from knightcore.cli import serving
from knightcore.cli.files import read_file
from knightcore.cli.marking import assignment_of, mark_all
from knightcore.cli.pictures import pixels_of
from knightcore.cli.reporting import STATUS, output_format, report, with_progress
from knightcore.coercion import position_of, scanned_position
from knightcore.counting.total import counted
from knightcore.dispatch.methods import counting
from knightcore.formats.png import is_screenshot
from knightcore.formats.text import as_data, header_line
from knightcore.jobs.timed import Job
from knightcore.patterns.describing import description, marvels
from knightcore.reading.choosing import readings
from knightcore.reading.outcome import notes_of, only_reading
from knightcore.results import as_position
from knightcore.rules.board import Board
from knightcore.rules.errors import InputError, bad_input
from knightcore.rules.messages import ENGLISH
from knightcore.rules.notation import parse_clues, parse_size, parse_square, parse_squares
from knightcore.rules.position import (
    Position,
    assembled,
    rules_of,
)
from knightcore.rules.reasons import sentence


def _position(args: Namespace) -> Position:
    try:
        given = Position(parse_size(args.size))
    except InputError:
        if args.size != "-" and not Path(args.size).is_file():
            raise
        given = _position_in(read_file(args.size))
    frame = given.board
    holes = [*frame.holes, *parse_squares(frame, args.holes)]
    rules = assembled(Board(frame.rows, frame.cols, holes), rules_of(given))
    route, clues = parse_squares(frame, args.route) or given.route, parse_clues(frame, args.clues)
    return position_of(
        rules, route, args.closed, args.end or None, clues, args.symmetry, args.magic
    )


def _position_in(data: bytes) -> Position:
    """A grid of scattered numbers is a puzzle to fill in."""
    if is_screenshot(data):
        return position_of(api.scan(pixels_of(data)))
    reading = only_reading(readings(data))
    for note in notes_of(reading):
        print(f"knightcore: {note}", file=sys.stderr)
    return reading.position


def solve(args: Namespace) -> int:
    position = _position(args)
    kind = output_format(args, position)
    search = api.start(
        position, method=args.method, seed=args.seed, time_limit=args.time_limit, order=args.order
    )
    with_progress(
        search.advance,
        lambda: f"{search.elapsed:.0f} s, {search.attempts:,} tried, best {search.best_depth:,}",
    )
    result = search.stop()
    shown = as_position(result.tour) if result.tour else position
    code = result.reason and result.reason.code
    return report(
        args, kind, shown, result.status, result.reason, reason_code=code, attempts=result.attempts
    )


def check(args: Namespace) -> int:
    assignment = assignment_of(args)
    if args.csv and args.json:
        raise OSError("give --csv or --json, and not both")
    if len(args.files) > 1 or args.csv or Path(args.files[0]).is_dir():
        return mark_all(args, assignment)
    data = read_file(args.files[0])
    if is_screenshot(data):
        return _from_screenshot(args, data)
    found = readings(data, assignment.board)
    verdicts = [assignment.verdict(each) for each in found]
    if len(found) == 1:
        position, (status, reason) = found[0].position, verdicts[0]
        kind = output_format(args, position)
        if status != "valid":
            return report(args, kind, position, status, reason)
        facts = description(position)
        remark = " ".join(sentence(s["key"], s["values"], ENGLISH) for s in marvels(facts))
        return report(args, kind, position, status, reason, remark, facts=asdict(facts))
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
        return STATUS[overall]
    for number, (each, (status, reason)) in enumerate(zip(found, verdicts), 1):
        board_line = header_line(each.position, holes=False)
        print(f"Route {number}, {board_line}: {status}. {reason or ''}".strip())
    print(summary)
    return STATUS[overall]


def scan(args: Namespace) -> int:
    return _from_screenshot(args, read_file(args.file))


def _from_screenshot(args: Namespace, data: bytes) -> int:
    """Shows how it was read, and how the game goes on."""
    seen = api.scan(pixels_of(data))
    frame, named = Board(seen.rows, seen.cols), getattr(args, "knight", "")
    knight = parse_square(frame, named) if named else seen.knight
    position = scanned_position(seen, knight)
    result = api.solve(position)
    if not args.json and not args.format:
        signs = dict.fromkeys(seen.holes, "#") | dict.fromkeys(seen.visited, "x") | {knight: "N"}
        signs |= {square: str(step) for step, square in seen.clues.items()}
        doubt = "" if seen.sure else " Check this against the picture."
        print(f"Read as this, with x for visited and N for the knight.{doubt}\n")
        for row in range(seen.rows):
            print(" ".join(signs.get((row, col), ".") for col in range(seen.cols)))
        print()
    shown = as_position(result.tour) if result.tour else position
    read: dict[str, object] = {
        "visited": sorted(seen.visited),
        "holes": sorted(seen.holes),
        "knight": knight,
    }
    read |= {"route": seen.route, "clues": [(n, *square) for n, square in seen.clues.items()]}
    kind = output_format(args, position)
    return report(args, kind, shown, result.status, result.reason, seen=read | {"sure": seen.sure})


def count(args: Namespace) -> int:
    position = _position(args)
    shares: list[float] = []  # of the parts done, where the count is made in parts
    job = Job(lambda: counting(position, report=shares.append), args.time_limit)

    def progress() -> str:
        return f"counting, {job.elapsed:.0f} s" + (f", {shares[-1]:.0%}" if shares else "")

    with_progress(job.advance, progress)
    total = counted(job)
    sys.set_int_max_str_digits(0)  # a long board's count can pass Python's default
    told = {"status": "counted", **as_data(position), "reason": None, "count": total}
    print(json.dumps(told) if args.json else total)
    return 0


def tours(args: Namespace) -> int:
    listed = 0
    limit = None if args.limit is None else min(args.limit, sys.maxsize)
    for tour in islice(api.tours(_position(args)), limit):
        print(*tour.names, flush=True)
        listed += 1
    return 0 if listed or args.limit == 0 else STATUS["impossible"]


def puzzle(args: Namespace) -> int:
    position = api.puzzle(args.level, args.seed, kind=args.kind)
    task = "Fill in the rest, each a knight's move from the last." if position.clues else ""
    return report(args, output_format(args, position), position, "made", None, task)


def serve(args: Namespace) -> int:
    package = Path(__file__).parents[1]
    for site in (package / "_site", package.parent / "dist"):
        if (site / "index.html").exists():
            serving.serve(site, args.port, not args.no_browser)
            return 0
    raise OSError("this copy has no built site; in a checkout, run `python build/make.py serve`")
