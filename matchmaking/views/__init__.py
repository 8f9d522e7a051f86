"""Pages for club nights and challenges."""
