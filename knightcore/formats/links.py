"""Link codes, with numpy doing the work on long routes."""

from knightcore.arrays import move_digits, route_array
from knightcore.rules.link import encode
from knightcore.rules.position import Position


def link_code(position: Position, purpose: int = 0) -> str:
    digits = move_digits(route_array(position), position.board.cols)
    return encode(position, purpose, digits.data)
