"""From places in events to a league table, in fractions so that equal totals compare equal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from core.ranks import shared_ranks


class Placing(NamedTuple):
    event: int
    player: int
    place: int


class LeagueScore(NamedTuple):
    event: int
    place: int
    players: int
    points: Fraction


@dataclass
class LeagueTotal:
    player: int
    # Best first.
    counting: list[LeagueScore]
    dropped: list[LeagueScore]
    rank: int = 0

    @property
    def points(self) -> Fraction:
        return sum((score.points for score in self.counting), Fraction())


def league_table(
    placings: Iterable[Placing], tops: Mapping[int, int], best_of: int
) -> list[LeagueTotal]:
    """Equal totals share a rank, and keep the order in which their players first came."""
    placings, scores = list(placings), defaultdict(list)
    sizes = Counter(placing.event for placing in placings)
    for event, player, place in placings:
        points = tops[event] - Fraction((place - 1) * tops[event], sizes[event])
        scores[player].append(LeagueScore(event, place, sizes[event], points))
    totals = []
    for player, own in scores.items():
        own.sort(key=lambda score: score.points, reverse=True)
        totals.append(LeagueTotal(player, own[:best_of], own[best_of:]))
    totals.sort(key=lambda total: total.points, reverse=True)
    for total, rank in zip(totals, shared_ranks(total.points for total in totals), strict=True):
        total.rank = rank
    return totals
