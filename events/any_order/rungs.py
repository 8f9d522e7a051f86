"""A challenge ladder's order, worked out from its results."""

from collections.abc import Iterable


def climb(start: Iterable[int], wins: Iterable[tuple[int, int]]) -> list[int]:
    """Top first. A winner from below takes the loser's rung, and those between move down."""
    rungs = list(start)
    for winner, loser in wins:
        if (own := rungs.index(winner)) > (theirs := rungs.index(loser)):
            rungs.insert(theirs, rungs.pop(own))
    return rungs
