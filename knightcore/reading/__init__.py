"""Finds the routes in a text. docs/formats.md says what is read, and docs/algorithms.md how.

Each block of the text is read in a few ways, and the knight's rule chooses: a wrong reading
almost never makes knight's moves.
"""
