"""Finish any position or prove it lost. docs/algorithms.md explains the method."""
