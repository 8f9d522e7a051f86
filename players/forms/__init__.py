"""Forms for accounts, clubs and the site."""
