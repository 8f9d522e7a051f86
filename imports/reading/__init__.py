"""From a file's bytes to rows of games. It knows nothing of Django."""
