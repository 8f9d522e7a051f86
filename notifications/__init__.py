"""Telling people: registered kinds, the inbox, one outbox, and a module for each channel."""

import core  # noqa: F401  (makes this app's old names importable)
