"""Reads the ledger for pages, files and the API. It writes nothing."""
