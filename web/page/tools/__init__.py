"""The models behind the sheets and the other views. Their code arrives after the board's."""
