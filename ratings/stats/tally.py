"""Wins, draws and losses, and how much they can be trusted."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)

# Under this many games, a percentage is drawn faintly.
SMALL_SAMPLE_GAMES = 10
_Z_95 = 1.96


@dataclass(frozen=True)
class Tally:
    games: int
    wins: int
    draws: int

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    @property
    def rate(self) -> float:
        """With a draw as half a win."""
        return (self.wins + self.draws / 2) / self.games

    @cached_property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%: unlike the textbook one, it stays honest at 0 of 3."""
        spread = _Z_95**2 / self.games
        middle = (self.rate + spread / 2) / (1 + spread)
        reach = math.sqrt(spread * self.rate * (1 - self.rate) + spread**2 / 4) / (1 + spread)
        return max(0.0, middle - reach), min(1.0, middle + reach)

    @property
    def is_thin(self) -> bool:
        return self.games < SMALL_SAMPLE_GAMES

    @property
    def shade(self) -> int:
        """From 0 to 6 on a heat map, with 3 for an even record."""
        return max(0, min(6, 3 + round((self.rate - 0.5) / 0.08)))

    def __str__(self) -> str:
        return f"{self.wins}-{self.draws}-{self.losses}"


def tallies(results: Iterable[tuple[Key, float]]) -> dict[Key, Tally]:
    """From each game's key and score; the most played first."""
    return tallies_of_counts(Counter(results))


def tallies_of_counts(scores: Counter[tuple[Key, float]]) -> dict[Key, Tally]:
    """From how many games had each key and score. Keys with as many games keep their order."""
    found = {
        key: Tally(sum(scores[key, s] for s in (1, 0.5, 0)), scores[key, 1], scores[key, 0.5])
        for key, _score in scores
    }
    return dict(sorted(found.items(), key=lambda item: -item[1].games))
