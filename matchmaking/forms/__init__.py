"""Forms for club nights and challenges."""
