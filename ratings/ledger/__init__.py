"""Stores what the engine works out, and keeps it true to the games."""
