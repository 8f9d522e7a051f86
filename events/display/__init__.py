"""Events in the shapes that pages, files and the API show."""
