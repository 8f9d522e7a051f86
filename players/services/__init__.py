"""Every change to a player, an account, a club or the site's settings."""
