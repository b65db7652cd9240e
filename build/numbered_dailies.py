"""Writes knightcore/puzzles/numbers.txt: python build/make.py content numbered_dailies

The file is released, so running this again must give the same lines. It takes a few minutes.
"""

from itertools import count
from pathlib import Path

from knightcore.jobs.chance import chance
from knightcore.jobs.slices import finish
from knightcore.puzzles import catalogue
from knightcore.puzzles.numbered import Grade, graded_puzzle
from knightcore.rules.link import encode

WEEK = (
    *(Grade(1, 5, 5), Grade(1, 6, 6)),
    *(Grade(2, 6, 6), Grade(2, 7, 7)),
    *(Grade(3, 7, 7), Grade(3, 8, 7), Grade(3, 8, 8)),
)


def main() -> None:
    codes: dict[int, str] = {}
    for seed in count(10**9):  # far from the seeds that people give `kc.puzzle`
        puzzle = finish(graded_puzzle(WEEK[len(codes) % 7], chance(seed)))
        codes.setdefault(catalogue.fingerprint(puzzle), encode(puzzle))
        if len(codes) == catalogue.NUMBERED_DAYS:
            break
    text = "".join(code + "\n" for code in codes.values())
    Path(catalogue.__file__).with_name("numbers.txt").write_bytes(text.encode())


if __name__ == "__main__":
    main()
