"""Pages that show or change several apps' data."""
