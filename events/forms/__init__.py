"""Forms for events and leagues."""
