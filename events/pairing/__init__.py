"""The pairing algorithms, which know nothing of Django."""
