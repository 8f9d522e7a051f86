"""What happens to a player across apps: claims, merges and their own data."""
