"""Choose a new board."""

from knightcore.rules.errors import InputError, LimitError
from knightcore.rules.limits import check_fits_page
from knightcore.rules.notation import parse_size
from knightcore.rules.position import Position
from knightcore.rules.reasons import reason_data
from knightcore.rules.theorems import refute
from web.page.dom import add, el, listen, on
from web.page.model.game import Game
from web.page.model.route import empty_route
from web.page.model.words import page_error, told
from web.page.sheets.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from web.page.app import App

_PRESETS = (5, 6, 8, 12, 50, 1000)


class Size(Sheet):
    name = "size"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        for side in _PRESETS:
            self._add_preset(side)
        on("size-form", self._start, kind="submit")
        on("size-form", self._check, kind="input")

    def _add_preset(self, side: int) -> None:
        def choose(_: object) -> None:
            el("size-rows").value = el("size-cols").value = str(side)
            self._start()

        listen(add(el("presets"), "button", f"{side}×{side}", "pill"), "click", choose)

    def open(self) -> None:
        rules = self.app.play.game.route.rules
        el("size-rows").value, el("size-cols").value = str(rules.board.rows), str(rules.board.cols)
        el("size-closed").checked = rules.closed
        self._check()
        self.show()

    def _check(self) -> "Position | None":
        """Says at once if the size is bad, or if the board has no tour."""
        try:
            board = parse_size(el("size-rows").value + "x" + el("size-cols").value)
            check_fits_page(board.rows, board.cols)
        except (InputError, LimitError) as error:
            self.note(told(page_error(error)), True)
            return None
        rules = Position(board, closed=el("size-closed").checked)
        reason = refute(rules)
        self.note(told(reason_data(reason)) if reason else "")
        return rules

    def _start(self) -> None:
        rules = self._check()
        if rules:
            self.close()
            self.app.act(self.app.new_game, Game(empty_route(rules)))
