"""What the games are worth: the rating engine, the stored ledger, and figures from it."""

import core  # noqa: F401  (makes this app's old names importable)
