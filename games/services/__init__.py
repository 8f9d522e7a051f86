"""Every change to a game or a game system."""
