"""Why a move wins or loses, in steps that a player can follow. No numpy: the page runs it too."""
