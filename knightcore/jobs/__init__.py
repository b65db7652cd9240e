"""How long work is cut into slices, timed and seeded."""
