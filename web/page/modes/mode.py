"""What every mode can do."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from web.page.app import App
    from web.page.model.scene import Scene


class Mode:
    """The worker's "main" and "aside" channels belong to the mode in use."""

    name = ""  # matches `data-for` in index.html
    title = ""  # a phrase's key
    label_delay = 40  # ms before the squares are labelled again, so that a tap is drawn first

    def __init__(self, app: "App") -> None:
        self.app = app

    def render(self) -> "Scene":
        """Bring the mode's own controls up to date, and say what the rest should show."""
        raise NotImplementedError

    def tap(self, cell: int) -> None:
        """A square was chosen."""

    def stroke(self, cell: int, is_first: bool) -> bool:
        """True to take a drag as a brush stroke."""
        return False

    def can_stop(self) -> bool:
        return False

    def stop(self) -> None:
        """The Stop button."""

    def leave(self) -> None:
        """Another mode is taking over."""

    def escape(self) -> None:
        self.app.enter(self.app.play)
        self.app.play.changed()
