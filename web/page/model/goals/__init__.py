"""What a game is played for. Nothing outside this folder asks which kind of goal it has."""
