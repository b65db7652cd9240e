import pytest
from checker import brute_force

import knightcore as kc
from knightcore.jobs.slices import finish
from knightcore.puzzles.making import make_puzzle


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_each_has_one_solution_and_is_in_one_piece(level):
    puzzles = [kc.puzzle(level, seed) for seed in range(15)]
    assert len(set(puzzles)) > 10
    for puzzle in puzzles:
        board = puzzle.board
        assert max(board.rows, board.cols) <= 8 and board.holes and len(puzzle.route) == 1
        assert kc.count(board, puzzle.route) == 1
        left = {(r, c) for r in range(board.rows) for c in range(board.cols)} - board.holes
        edge = [left.pop()]
        for r, c in edge:
            beside = left & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
            left -= beside
            edge += beside
        assert not left


def test_brute_force_agrees():
    for seed in range(10):
        puzzle = kc.puzzle("easy", seed)
        board = puzzle.board
        assert len(list(brute_force(board.rows, board.cols, board.holes, puzzle.route))) == 1


def test_levels_differ_in_real_decisions():
    easy, medium, hard = (
        [finish(make_puzzle(level, seed))[1].decisions for seed in range(8)]
        for level in ("easy", "medium", "hard")
    )
    assert max(easy) < min(medium) and max(medium) < min(hard)
