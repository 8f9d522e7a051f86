"""Spreadsheets of results: reading one, planning its import, and carrying that out."""

import core  # noqa: F401  (makes this app's old names importable)
