"""Template tags that draw ratings."""
