"""Pages for a game system's ratings."""
