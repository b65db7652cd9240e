"""Chooses the solver for a method and a position, and runs it."""
