"""The rules, the notation and the link format, in Python that MicroPython also runs.

Glossary:
    square    a (row, col) pair, from 0, from the top left
    cell      a square as one int: row * cols + col
    name      a square in chess style, such as a1 (bottom left)
    route     the squares visited so far, start included
    head      the last square of the route, where the knight stands
    free      neither a hole nor visited
    tour      a route over every square that is not a hole
    digit     0-7, the direction of one move (see `board.STEPS`)
    position  a board, a route, and the rules: closed or open, and any last square
"""
