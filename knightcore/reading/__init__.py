"""Finds the routes in a text. docs/formats.md says what is read, and docs/algorithms.md how.

A table's shape is settled first, from its separators and alignment. Where a text has no regular
shape it is read in a few ways, and the one that makes the most knight's moves is kept.
"""
