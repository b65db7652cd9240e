"""Tours of large boards, built from small blocks. docs/algorithms.md explains the method."""
