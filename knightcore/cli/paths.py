"""`knightcore path`: the fewest jumps from one square to another."""

import json
from argparse import Namespace

from knightcore.cli.reporting import STATUS
from knightcore.games.answers import shortest
from knightcore.rules.board import Board, cell_of, size_name
from knightcore.rules.notation import cell_name, parse_size, parse_squares


def path(args: Namespace) -> int:
    frame = parse_size(args.size)
    board = Board(frame.rows, frame.cols, parse_squares(frame, args.holes))
    way = shortest(board, args.start, args.end)
    status = "solved" if way else "impossible"
    reason = None if way else f"No way leads from {args.start} to {args.end}."
    jumps = len(way) - 1 if way else None
    if args.json:
        told = {"status": status, "rows": board.rows, "cols": board.cols}
        more = {"holes": sorted(board.holes), "route": way or [], "jumps": jumps, "reason": reason}
        print(json.dumps(told | more))
    elif way:
        print(f"{size_name(board)}: {jumps} {'jump' if jumps == 1 else 'jumps'}")
        print(*(cell_name(board, cell_of(board, square)) for square in way))
    else:
        print(f"{size_name(board)}: {status}. {reason}")
    return STATUS[status]
