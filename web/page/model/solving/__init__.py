"""The solver's client, and its jobs."""
