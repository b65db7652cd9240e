"""Tours worth looking at: symmetric and magic ones, what is special about a tour, and its line."""
