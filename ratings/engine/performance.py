"""Performance ratings: the rating that a score against these opponents is worthy of."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ratings.engine.elo import expected_score, round_half_away
from ratings.engine.fide.tables import half_up, rating_difference, score_percent


def exact_performance(opponents: Sequence[int], score: float) -> float | None:
    """The rating whose expected scores sum to the score. None does at 0% or 100%."""
    if not 0 < score < len(opponents):
        return None
    # Against equal opponents this gap is the answer, so it brackets the answer against any.
    gap = 400 * math.log10(score / (len(opponents) - score))
    low, high = min(opponents) + gap, max(opponents) + gap
    while high - low > 1e-7:
        middle = (low + high) / 2
        if sum(expected_score(middle, opponent) for opponent in opponents) < score:
            low = middle
        else:
            high = middle
    return (low + high) / 2


def fide_average(opponents: Sequence[int]) -> int:
    return half_up(Fraction(sum(opponents), len(opponents)))


def fide_performance(opponents: Sequence[int], score: float) -> int:
    """The opponents' average, plus FIDE's dp for the score. No 400-point rule applies."""
    return fide_average(opponents) + rating_difference(score_percent(score, len(opponents)))


def event_performance(opponents: Sequence[int], score: float) -> int | None:
    """Exact where that exists, and FIDE's at 0% and 100%."""
    if not opponents:
        return None
    made = Performance(opponents, score)
    return made.fide if made.exact is None else made.exact


@dataclass(frozen=True)
class Performance:
    """All three ways, with their working."""

    opponents: Sequence[int]
    score: float

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.opponents), len(self.opponents))

    @property
    def average(self) -> int:
        return fide_average(self.opponents)

    @property
    def percent(self) -> int:
        return score_percent(self.score, len(self.opponents))

    @property
    def dp(self) -> int:
        return rating_difference(self.percent)

    @property
    def fide(self) -> int:
        return fide_performance(self.opponents, self.score)

    @property
    def surplus(self) -> int:
        """Wins less losses, however many of the games were drawn."""
        return int(2 * self.score) - len(self.opponents)

    @property
    def linear(self) -> int:
        return half_up(self.mean + Fraction(400 * self.surplus, len(self.opponents)))

    @cached_property
    def exact(self) -> int | None:
        rating = exact_performance(self.opponents, self.score)
        # The search stops within 1e-7, which must not turn an exact half into just under one.
        return None if rating is None else round_half_away(round(rating, 6))
