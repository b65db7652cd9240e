"""The step-by-step methods. Each is itself: none borrows a theorem or a construction."""
