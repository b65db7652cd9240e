"""Writes knightcore/puzzles/daily.txt. Run it with: python build/make.py dailies

The file is released, so running this again must give the same lines. It takes a few minutes.
"""

import random
from collections.abc import Iterator
from multiprocessing import Pool
from pathlib import Path

import knightcore as kc
from knightcore.jobs.chance import chance
from knightcore.puzzles import catalogue
from knightcore.puzzles.catalogue import FIRST_GRADED, FIRST_LISTED, GRADED_DAYS, fingerprint
from knightcore.puzzles.making import cropped, unique_solutions
from knightcore.puzzles.shapes import carve, frame_of, pick, with_one_dead_end
from knightcore.rules.dates import early_seed, weekday
from knightcore.rules.link import encode

_FRAMES = ((5, 5), (5, 6), (6, 6), (5, 7), (6, 7), (7, 7), (6, 8), (7, 8))
_LONGEST_ARGUMENT = 14  # steps, for one move; a person would sooner guess than find more
_LEAST_EFFORT = 6
_BATCHES = 16


def effort(puzzle: kc.Position) -> int | None:
    """The steps of reasoning that it takes to find every move. None if one needs a guess."""
    route, total = list(puzzle.route), 0
    while (why := kc.explain(puzzle.board, route)).square:
        if not why.deduced or len(why.steps) > _LONGEST_ARGUMENT:
            return None
        total += len(why.steps) - 1  # the last step only names the move
        route.append(why.square)
    return total


def _puzzles(seed: int) -> Iterator[kc.Position]:
    draw = chance(seed)
    for _ in range(300):
        rows, cols = pick(_FRAMES, draw)
        frame = frame_of(rows, cols) if draw() < 0.5 else frame_of(cols, rows)
        fewest = 14 + int(draw() * min(18, 0.7 * rows * cols - 14))
        for body in carve(frame, range(fewest, fewest + 4), draw):
            for shape, last in with_one_dead_end(frame, body):
                if solutions := unique_solutions(frame, shape, last):
                    yield cropped(frame, shape, pick(solutions, draw)[0])


def _shape(puzzle: kc.Position) -> int:
    return fingerprint(kc.Position(puzzle.board))


def _graded(seed: int) -> list[tuple[int, int, str]]:
    distinct = {_shape(puzzle): puzzle for puzzle in _puzzles(seed)}
    graded = [(effort(puzzle), shape, encode(puzzle)) for shape, puzzle in distinct.items()]
    return [
        (steps, shape, code) for steps, shape, code in graded if steps and steps >= _LEAST_EFFORT
    ]


def main() -> None:
    early = [kc.puzzle("medium", early_seed(day)) for day in range(FIRST_LISTED, FIRST_GRADED)]
    used = set(map(_shape, early))
    with Pool() as pool:
        batches = pool.map(_graded, range(_BATCHES), 1)
    found = sorted(
        {each[1]: each for batch in batches for each in batch if each[1] not in used}.values()
    )
    if len(found) < GRADED_DAYS:
        raise SystemExit(f"Only {len(found)} shapes were found.")
    # Spread evenly over all that were found, with the easiest seventh for the Mondays.
    chosen = [found[at * len(found) // GRADED_DAYS] for at in range(GRADED_DAYS)]
    weeks = GRADED_DAYS // 7
    bands = [chosen[at : at + weeks] for at in range(0, GRADED_DAYS, weeks)]
    draw = random.Random(0).random
    for band in bands:
        print(f"{band[0][0]} to {band[-1][0]} steps, of {len(found)} shapes")
        band.sort(key=lambda _: draw())
    days = range(FIRST_GRADED, FIRST_GRADED + GRADED_DAYS)
    codes = [*map(encode, early), *(bands[weekday(day)].pop()[2] for day in days)]
    assert max(map(len, codes)) < catalogue.LINE_LENGTH
    text = "".join(code.ljust(catalogue.LINE_LENGTH - 1, ".") + "\n" for code in codes)
    Path(catalogue.__file__).with_name("daily.txt").write_bytes(text.encode())


if __name__ == "__main__":
    main()
