"""Posts an event's news to its Discord channel."""
