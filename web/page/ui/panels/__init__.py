"""The controls under the board, for each view other than play."""
