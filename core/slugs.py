"""Finds an unused slug for a name."""

import secrets
from collections.abc import Callable

from core.names import slug_stem


def free_slug(name: str, *, is_taken: Callable[[str], bool], fallback: str) -> str:
    stem = slug = slug_stem(name) or fallback
    while is_taken(slug):
        slug = f"{stem}-{secrets.token_hex(2)}"
    return slug
