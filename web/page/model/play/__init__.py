"""The game in play: its history, its replay, and what is known and said of it."""
