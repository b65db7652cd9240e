"""The board on the screen: drawing it, and taking pointer and keyboard input."""
