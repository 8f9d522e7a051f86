"""The web server and the built-in background runner."""
