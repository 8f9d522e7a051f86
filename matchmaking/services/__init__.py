"""Everything that changes a club night or a challenge."""
