"""What the board is being used for: playing, editing, previewing or watching a search."""
