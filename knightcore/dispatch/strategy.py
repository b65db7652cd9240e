"""The `auto` method, which takes any position."""

from knightcore.dispatch.plain import solve_plain
from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.position import Position, rules_of
from knightcore.rules.ruleset import ENDINGS


def auto(
    position: Position, seed: int, progress: Progress, is_quick: bool = False
) -> Work[Outcome]:
    """If `is_quick`, a magic game that is past all known tours is soon given up as unknown."""
    if rules_of(position).beyond(ENDINGS):
        # Imported here, so that the page's first hint need not wait for it to load.
        from knightcore.dispatch.patterned import solve_patterned

        return solve_patterned(position, seed, progress, is_quick)
    return solve_plain(position, seed, progress)
