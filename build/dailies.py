"""Writes knightcore/puzzles/daily.txt. Run it with: python build/make.py content dailies

The file is released, so running this again must give the same lines. It takes a few minutes.
"""

import random
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product
from multiprocessing import Pool
from pathlib import Path

import knightcore as kc
from knightcore.jobs.chance import chance
from knightcore.puzzles import catalogue
from knightcore.puzzles.catalogue import FIRST_GRADED, FIRST_LISTED, GRADED_DAYS, fingerprint
from knightcore.puzzles.making import cropped, unique_solutions
from knightcore.puzzles.shapes import Frame, carve, pick, with_one_dead_end
from knightcore.rules.dates import early_seed, weekday
from knightcore.rules.link import Link, encode

_FRAMES = [(rows, cols) for rows in range(4, 9) for cols in range(4, 9) if rows * cols >= 24]
_LONGEST_ARGUMENT = 14  # steps, for one move; a person would sooner guess than find more
_LEAST_EFFORTS = (6, 10, 13, 16, 20, 24, 30)  # from Monday to Sunday
# A step with these words only recalls the colour rule or rules out a way, and takes no effort.
_REMINDERS = ("Every jump", "no other square can use it", "jump nowhere else", "is ruled out")
_BATCHES = 24
_LINE_LENGTH = 64


def effort(puzzle: kc.Position) -> int | None:
    """The steps of reasoning that it takes to find every move. None if one needs a guess."""
    route, total = list(puzzle.route), 0
    while (why := kc.explain(puzzle.board, route)).square:
        steps = [step for step in why.steps if not any(words in str(step) for words in _REMINDERS)]
        if not why.deduced or len(steps) > _LONGEST_ARGUMENT:
            return None
        total += len(steps) - 1  # the last step only names the move
        route.append(why.square)
    return total


@cache
def _upright_frame(rows: int, cols: int) -> Frame:
    """Only the left-right mirror: with one square out of place, the eye misses any other."""
    frame = Frame(rows, cols)
    frame.orbits = frame.orbits[:1]
    return frame


def _puzzles(seed: int) -> Iterator[kc.Position]:
    draw, tried = chance(seed), set()
    for _ in range(1200):
        rows, cols = pick(_FRAMES, draw)
        frame = _upright_frame(rows, cols)
        fewest = 14 + int(draw() * min(18, 0.7 * rows * cols - 14))
        for body in carve(frame, range(fewest, fewest + 4), draw):
            if (frame, body) not in tried:
                tried.add((frame, body))
                for shape, last in with_one_dead_end(frame, body):
                    if solutions := unique_solutions(frame, shape, last):
                        yield cropped(frame, shape, pick(solutions, draw)[0])


def _shape(puzzle: kc.Position) -> int:
    return fingerprint(kc.Position(puzzle.board))


def _batch(seed: int) -> dict[int, str]:
    return {_shape(puzzle): encode(puzzle) for puzzle in _puzzles(seed)}


def _raggedness(board: kc.Board) -> float:
    """The length of the outline, for each square."""
    squares = set(product(range(board.rows), range(board.cols))) - set(board.holes)
    joints = sum(((r + 1, c) in squares) + ((r, c + 1) in squares) for r, c in squares)
    return 4 - 2 * joints / len(squares)


def _graded(code: str) -> tuple[float, str, int]:
    puzzle = Link(code).position()
    return _raggedness(puzzle.board), code, effort(puzzle) or 0


def main() -> None:
    early = [kc.puzzle("medium", early_seed(day)) for day in range(FIRST_LISTED, FIRST_GRADED)]
    used = set(map(_shape, early))
    with Pool() as pool:
        batches = pool.map(_batch, range(_BATCHES), 1)
        shapes = {key: code for batch in batches for key, code in batch.items() if key not in used}
        neatest_first = sorted(pool.map(_graded, shapes.values(), 50))
    weeks, draw, bands = GRADED_DAYS // 7, random.Random(0).random, []
    for least, too_much in pairwise((*_LEAST_EFFORTS, 1000)):
        fitting = [code for _, code, steps in neatest_first if least <= steps < too_much]
        print(f"{len(fitting)} shapes from {least} steps, for {weeks} weeks")
        if len(fitting) < weeks:
            raise SystemExit("That is too few.")
        bands.append(sorted(fitting[:weeks], key=lambda _: draw()))
    days = range(FIRST_GRADED, FIRST_GRADED + GRADED_DAYS)
    codes = [*map(encode, early), *(bands[weekday(day)].pop() for day in days)]
    assert max(map(len, codes)) < _LINE_LENGTH
    text = "".join(code.ljust(_LINE_LENGTH - 1, ".") + "\n" for code in codes)
    Path(catalogue.__file__).with_name("daily.txt").write_bytes(text.encode())


if __name__ == "__main__":
    main()
