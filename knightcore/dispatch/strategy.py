"""The `auto` method, which takes any position."""

from knightcore.dispatch.plain import solve_plain
from knightcore.exact.finish import Outcome
from knightcore.jobs.slices import Progress, Work
from knightcore.rules.position import Position, rules_of
from knightcore.rules.ruleset import ENDINGS


def auto(position: Position, seed: int, progress: Progress) -> Work[Outcome]:
    if rules_of(position).beyond(ENDINGS):
        # Imported here, so that the page's first hint need not wait for it to load.
        from knightcore.dispatch.patterned import solve_patterned

        return solve_patterned(position, seed, progress)
    return solve_plain(position, seed, progress)
