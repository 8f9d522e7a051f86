"""Ranks that equals share, as on every board, table and list of standings."""

from collections.abc import Hashable, Iterable


def shared_ranks(ratings: Iterable[Hashable]) -> list[int]:
    """For figures of any kind that are already in order, best first: 1, 2, 2, 4."""
    first_with: dict[Hashable, int] = {}
    return [first_with.setdefault(rating, rank) for rank, rating in enumerate(ratings, 1)]
