"""Absolute links to the site, for email, Discord and print."""

from urllib.parse import urlsplit

from django.conf import settings


def site_link(path: str) -> str:
    """A link for someone else to open: it uses the site's address, not the current request's."""
    return f"{settings.SITE_URL}{path}"


def links_are_local() -> bool:
    return urlsplit(settings.SITE_URL).hostname in ("127.0.0.1", "localhost", "::1")
