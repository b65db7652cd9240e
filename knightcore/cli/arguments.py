"""The command line's options and help."""

from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter

from knightcore.cli import commands, paths
from knightcore.cli.serving import DEFAULT_PORT, SUB_PATH
from knightcore.dispatch.methods import METHODS
from knightcore.formats.writing import STYLES, WRITERS
from knightcore.puzzles.catalogue import KINDS
from knightcore.puzzles.making import LEVELS
from knightcore.rules.board import DIGIT_ORDER
from knightcore.rules.ruleset import SYMMETRIES

_EPILOG = """examples:
  knightcore solve 6x6 --route a1,b3
  knightcore solve 8 --closed -o tour.svg
  knightcore solve 6x6 --clues 1=a6,9=e4
  knightcore puzzle easy --kind numbers
  knightcore check route.csv
  knightcore check homework/ --board 8 --start a1 --csv
  knightcore scan screenshot.png
  knightcore count 5x5
  knightcore path 8 a1 h8

Squares are named as in chess: a1 is at the bottom left.
exit status: 0 solved or valid, 1 impossible or not a tour, 2 bad input, 3 gave up"""


def _seconds(text: str) -> float:
    try:
        if float(text) >= 0:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"'{text}' is not 0 or more seconds")


def _whole(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"'{text}' is not a whole number from 0")
    return int(text)


def _add_position(command: ArgumentParser, seconds: int | None) -> None:
    add = command.add_argument
    add("size", help="ROWSxCOLS, such as 5x6; one number for a square board; or a file")
    add("--route", default="", metavar="SQ,SQ", help="the squares visited so far")
    add("--closed", action="store_true", help="end one move from the start")
    add("--end", default="", metavar="SQ", help="the square that must be last")
    add("--holes", default="", metavar="SQ,SQ", help="squares that are not on the board")
    add("--clues", default="", metavar="N=SQ,N=SQ", help="steps that are given, such as 1=a6,9=e3")
    add("--symmetry", choices=SYMMETRIES, help="a closed tour that this turn leaves the same")
    add("--magic", action="store_true", help="equal row sums, and equal column sums")
    if seconds:
        add("--time-limit", type=_seconds, default=seconds, metavar="S", help=f"default: {seconds}")


def _add_output(command: ArgumentParser) -> None:
    add = command.add_argument
    add("-o", "--output", metavar="FILE", help="write the route: .txt, .csv, .json, .svg or .png")
    add("--format", choices=WRITERS, help="write the route in this form, to FILE or the screen")
    add("--style", choices=STYLES, default=STYLES[0], help="of a picture; default: numbers")
    add("--site", default=f"http://127.0.0.1:{DEFAULT_PORT}{SUB_PATH}", metavar="URL",
        help="where the link points (default: `knightcore serve` on this machine)")  # fmt: skip


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="knightcore",
        description="Solve, check and count knight's tours.",
        epilog=_EPILOG,
        formatter_class=RawDescriptionHelpFormatter,
    )
    choices = top.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        made = choices.add_parser(
            name,
            help=summary,
            description=summary.capitalize() + ".",
            epilog=_EPILOG,
            formatter_class=RawDescriptionHelpFormatter,
        )
        made.set_defaults(run=getattr(paths if name == "path" else commands, name))
        if name not in ("serve", "tours"):
            made.add_argument("--json", action="store_true", help="answer in JSON, for programs")
        return made

    solve = command("solve", "finish a route, or prove that it cannot be finished")
    _add_position(solve, 10)
    solve.add_argument("--method", choices=METHODS, default="auto", help="default: auto")
    solve.add_argument("--seed", type=int, default=0, metavar="N", help="gives another tour")
    solve.add_argument("--order", default=DIGIT_ORDER, metavar="DIGITS",
                       help="the move order of plain, backtrack and guided")  # fmt: skip
    _add_output(solve)

    check = command("check", "read routes in any common form, and say whether each is a tour")
    about_paths = "- is standard input; several files, or a folder, get a row each"
    check.add_argument("files", nargs="+", metavar="PATH", help=about_paths)
    check.add_argument("--board", metavar="SIZE", help="the board that was set")
    check.add_argument("--start", default="", metavar="SQ", help="the start that was set")
    check.add_argument("--closed", action="store_true", help="each tour has to be closed")
    check.add_argument("--csv", action="store_true", help="one row to a file, for a spreadsheet")
    _add_output(check)

    scan = command("scan", "read a screenshot of a game, and finish it")
    scan.add_argument("file", metavar="FILE", help="a PNG or JPEG; - is standard input")
    scan.add_argument("--knight", default="", metavar="SQ", help="where the knight stands")
    _add_output(scan)

    _add_position(command("count", "count the ways to finish a route"), 60)

    tours = command("tours", "list the tours that finish a route, one to a line")
    _add_position(tours, None)
    tours.add_argument("--limit", type=_whole, metavar="N", help="stop after this many")

    path = command("path", "find the fewest jumps from one square to another")
    path.add_argument("size", help="ROWSxCOLS, such as 5x6; or one number for a square board")
    path.add_argument("start", metavar="FROM")
    path.add_argument("end", metavar="TO")
    path.add_argument("--holes", default="", metavar="SQ,SQ", help="squares to keep off")

    puzzle = command("puzzle", "make a puzzle that has one solution")
    puzzle.add_argument("level", choices=LEVELS)
    puzzle.add_argument("--kind", choices=KINDS, default="shape", help="default: shape")
    puzzle.add_argument("--seed", type=int, default=0, metavar="N", help="gives another puzzle")
    _add_output(puzzle)

    serve = command("serve", "serve the game on this machine")
    serve.add_argument("--port", type=int, metavar="N", help=f"default: {DEFAULT_PORT}")
    serve.add_argument("--no-browser", action="store_true", help="do not open it")
    return top
