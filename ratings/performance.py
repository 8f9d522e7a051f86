"""Performance ratings: the rating that a score against these opponents is worthy of."""

import csv
import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path

from ratings.elo import expected_score, round_half_away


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


def fide_performance(opponents: Sequence[int], score: float) -> int:
    """FIDE Rating Regulations 8.1: the opponents' average, plus dp for the score."""
    games = len(opponents)
    percent = _half_up(Fraction(score) * 100 / games)
    return _half_up(Fraction(sum(opponents), games)) + _dp_table()[percent]


def event_performance(opponents: Sequence[int], score: float) -> int | None:
    """Exact where that exists, and FIDE's at 0% and 100%."""
    if not opponents:
        return None
    exact = exact_performance(opponents, score)
    return fide_performance(opponents, score) if exact is None else round_half_away(exact)


def _half_up(value: Fraction) -> int:
    return math.floor(value + Fraction(1, 2))


@cache
def _dp_table() -> dict[int, int]:
    rows = csv.DictReader((Path(__file__).parent / "fide" / "dp.csv").read_text().splitlines())
    return {int(Fraction(row["p"]) * 100): int(row["dp"]) for row in rows}
