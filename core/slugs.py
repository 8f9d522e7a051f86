"""Finds an unused slug for a name."""

import secrets
from collections.abc import Callable, Sequence

from core.names import slug_stem


def free_slug(name: str, *, is_taken: Callable[[str], bool], fallback: str) -> str:
    stem = slug = slug_stem(name) or fallback
    while is_taken(slug):
        slug = f"{stem}-{secrets.token_hex(2)}"
    return slug


def free_slugs(
    names: Sequence[str], *, taken_among: Callable[[list[str]], set[str]], fallback: str
) -> list[str]:
    """One for each name. It asks which are taken a whole list at a time."""
    slugs, tried = [""] * len(names), set[str]()
    wanted = list(range(len(names)))
    while wanted:
        for at in wanted:
            slugs[at] = free_slug(names[at], is_taken=tried.__contains__, fallback=fallback)
            tried.add(slugs[at])
        taken = taken_among([slugs[at] for at in wanted])
        wanted = [at for at in wanted if slugs[at] in taken]
    return slugs
