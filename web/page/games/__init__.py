"""The kinds of game. `kind.py` says what each must answer, and lists them."""
