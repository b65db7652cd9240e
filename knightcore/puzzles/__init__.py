"""Puzzles, the daily puzzles and the levels."""
