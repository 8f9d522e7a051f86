"""The Jinja environment that draws every page."""
