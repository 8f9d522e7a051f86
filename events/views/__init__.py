"""Pages for events and leagues."""
