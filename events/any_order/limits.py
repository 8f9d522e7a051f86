"""Which of an open league's games are over one of its limits."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from datetime import date
from enum import Enum
from typing import NamedTuple

from events.any_order.rules import LeagueRules


class Limit(Enum):
    GAMES = "max_games"
    GAMES_A_WEEK = "max_games_a_week"
    MEETINGS = "max_meetings"


class LeagueGame(NamedTuple):
    id: int
    one: int
    two: int
    day: date


class Excess(NamedTuple):
    limit: Limit
    # Who had reached it.
    entrant: int


def over_the_limits(games: Iterable[LeagueGame], rules: LeagueRules) -> dict[int, Excess]:
    """By id, of games in playing order. One that is over counts for neither, and uses nothing."""
    used: Counter[Hashable] = Counter()
    over = {}
    for game in games:
        counts = dict(_counts_of(game))
        reached = (it for key, it in counts.items() if used[key] == getattr(rules, it.limit.value))
        if excess := next(reached, None):
            over[game.id] = excess
        else:
            used.update(counts.keys())
    return over


def _counts_of(game: LeagueGame) -> Iterator[tuple[Hashable, Excess]]:
    yield frozenset((game.one, game.two)), Excess(Limit.MEETINGS, game.one)
    for entrant in (game.one, game.two):
        yield entrant, Excess(Limit.GAMES, entrant)
    for entrant in (game.one, game.two):
        yield (entrant, game.day.isocalendar()[:2]), Excess(Limit.GAMES_A_WEEK, entrant)
