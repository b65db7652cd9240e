"""Start the page: the board first, and the solver behind it."""

import js

from knightcore.rules.errors import InputError, LimitError
from knightcore.rules.limits import check_fits_page
from knightcore.rules.query import parse_query, readable_position
from web.page.app import App, first_game
from web.page.dom import show
from web.page.model.game import Game, game_from_code
from web.page.model.route import route_of
from web.page.model.words import page_error
from web.page.options import Options


def _linked_game(fields: "dict[str, str]") -> "Game | None":
    if "t" in fields:
        return game_from_code(fields["t"])
    position = readable_position(fields)
    if not position:
        return None
    board = position.board
    check_fits_page(board.rows, board.cols, len(board.holes))
    return Game(route_of(position).as_received())


def main() -> None:
    fields: dict[str, str] = {}
    linked = error = None
    try:
        fields = parse_query(js.location.search)
        linked = _linked_game(fields)
    except (InputError, LimitError) as refusal:
        error = page_error(refusal)
    identity = [name + "=" + value for name, value in sorted(fields.items()) if name != "lang"]
    app = App(Options(fields.get("lang", "")), "&".join(identity) if linked else "")
    resumed = app.saves.resume()
    show("app", True)
    show("boot", False)
    app.play.load(resumed or linked or first_game(), watch=not resumed)
    if error:
        app.tell_bad_link(error)
    app.render()
    app.solver.start()
