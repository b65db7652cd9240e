"""The stated limits that more than one module enforces. docs/formats.md lists them all."""

from knightcore.rules.errors import over_limit

MAX_SQUARES = 100_000_000
MAX_CLUED = 400  # squares of a board with clues
MAX_PATTERNED = 2500  # and of one with a symmetry, or magic
PAGE_SQUARES = 1_000_000
PAGE_HOLES = 10_000
MAX_TEXT = 32_000_000  # a 1000x1000 grid takes 8 million characters, or 20 million with borders
MAX_LINES = 2_100_000  # a million squares, a line each, with blank lines between
MAX_MEGAPIXELS = 50
MAX_CODE = 4_000_000  # characters of a link code that are read
MAX_SHARED = 7800  # characters that fit, with the site's address, in what servers accept


def check_fits_page(rows: int, cols: int, holes: int = 0) -> None:
    if rows * cols > PAGE_SQUARES:
        raise over_limit("board_limit", size=f"{rows}x{cols}", limit=f"{PAGE_SQUARES:,}")
    if holes > PAGE_HOLES:
        raise over_limit("holes_limit", limit=f"{PAGE_HOLES:,}")
