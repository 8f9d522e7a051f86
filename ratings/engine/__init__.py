"""The rating arithmetic, which knows nothing of Django or the database."""
