"""A result in words."""

from web.page.model.words import clock_text, t


def help_text(hints: int, corrections: int = 0) -> str:
    """Such as "1 hint, 3 corrections"."""
    told = t(("no_hints", "one_hint", "hints")[min(hints, 2)], n=hints)
    if corrections:
        more = t("one_correction") if corrections == 1 else t("corrections", n=corrections)
        return t("list_of_two", a=told, b=more)
    return told


def result_text(hints: int, seconds: int, corrections: int = 0) -> str:
    return t("list_of_two", a=clock_text(seconds), b=help_text(hints, corrections))
