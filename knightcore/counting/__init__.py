"""Exact counts of tours. docs/algorithms.md explains the method."""
