"""Paths within the site, and absolute links to it for email, Discord and print."""

from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse


def path_to(route: str, *args: object) -> str:
    """`reverse`, remembered: a page has hundreds of links, and the routes never change."""
    return _reverse(route, *map(str, args))


@lru_cache(20_000)
def _reverse(route: str, *args: str) -> str:
    return reverse(route, args=args)


def site_link(path: str) -> str:
    """A link for someone else to open: it uses the site's address, not the current request's."""
    return f"{settings.SITE_URL}{path}"


def links_are_local() -> bool:
    return urlsplit(settings.SITE_URL).hostname in ("127.0.0.1", "localhost", "::1")
