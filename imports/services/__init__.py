"""Uploading, previewing, carrying out and undoing an import."""
