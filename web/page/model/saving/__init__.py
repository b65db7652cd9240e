"""Games as text, the shelf that keeps them, and what a second tab does to it."""
