"""Large boards with a route, holes or a last square. docs/algorithms.md explains the methods."""
