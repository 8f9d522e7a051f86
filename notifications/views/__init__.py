"""Pages for news, choices, push, organizers' messages and Discord."""
