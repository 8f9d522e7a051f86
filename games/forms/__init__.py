"""Forms for games and game systems."""
