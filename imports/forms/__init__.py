"""Forms for uploading a file and for its preview."""
