"""Sends a depth-first search back to its root when it has met too many dead ends.

An early bad choice can cost a search hours, and a fresh start with a growing allowance still
ends in a proof. It counts dead ends and not seconds, so every machine gives the same answer.
"""

from knightcore.jobs.slices import T


class Restarts:
    def __init__(self, allowance: float, growth: int) -> None:
        """With an `allowance` of 12 and a `growth` of 4, runs meet 12, 15, 18, 22… dead ends."""
        self._growth = growth
        self.allow(allowance)

    def allow(self, allowance: float) -> None:
        """Sets the number of dead ends for the run that is about to begin."""
        self._allowance = self._left = allowance

    def dead_end(self, stack: list[T], root: T) -> bool:
        """Counts one. True if that ends the run, and then the `stack` holds only the `root`."""
        self._left -= 1
        if self._left > 0 or not stack:
            return False
        self.allow(self._allowance + self._allowance // self._growth)
        stack[:] = [root]
        return True
