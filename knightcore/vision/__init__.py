"""Reads a game from a screenshot. docs/algorithms.md explains the method."""
