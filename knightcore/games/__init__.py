"""Other games on the same board: the duel for two, and the fewest jumps."""
