"""Organised play: events, their formats, pairing, standings and leagues."""

import core  # noqa: F401  (makes this app's old names importable)
