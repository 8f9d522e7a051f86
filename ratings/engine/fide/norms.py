"""A first screen for title norms. It knows nothing of titles held, federations or rounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ratings.engine.performance import fide_average, fide_performance

# The least performance, and the least average of the opponents.
NORMS = {"GM": (2600, 2380), "IM": (2450, 2230), "WGM": (2400, 2180), "WIM": (2250, 2030)}
MIN_SCORE = Fraction(35, 100)


@dataclass(frozen=True)
class NormCheck:
    title: str
    performance: int
    average: int
    has_performance: bool
    has_average: bool
    has_score: bool

    @property
    def passes(self) -> bool:
        return self.has_performance and self.has_average and self.has_score


def screen_norms(opponents: Sequence[int], score: float) -> list[NormCheck]:
    made, met = fide_performance(opponents, score), fide_average(opponents)
    has_score = Fraction(score) / len(opponents) >= MIN_SCORE
    return [
        NormCheck(title, performance, average, made >= performance, met >= average, has_score)
        for title, (performance, average) in NORMS.items()
    ]
