"""What was played: game systems, armies, games, and their confirmation."""

import core  # noqa: F401  (makes this app's old names importable)
