"""Numbered puzzles. No numpy: the page runs this too. docs/algorithms.md explains the methods."""
