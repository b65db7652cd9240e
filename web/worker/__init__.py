"""What the page can ask of knightcore, in plain data. Nothing here imports the browser."""
