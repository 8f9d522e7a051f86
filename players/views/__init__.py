"""Pages for accounts, clubs and the site's settings."""
