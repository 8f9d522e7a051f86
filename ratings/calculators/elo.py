"""One game between two ratings, by the ladder's own rule."""

import math
from dataclasses import dataclass

from ratings.engine.elo import EloRules, expected_score
from ratings.stats.chart import Curve, Point

# The least whole lead that is expected to score 90%.
GAP_FOR_90 = math.ceil(400 * math.log10(9))
COMMON_GAPS = (0, 50, 100, 200, 300, 400)


@dataclass(frozen=True)
class EloPlayer:
    name: str
    rating: int
    k: int
    # Their army's, in a system that adjusts for it.
    edge: float = 0.0


@dataclass(frozen=True)
class RatingOutcome:
    score: float
    unrounded: float
    change: int
    rating: int


@dataclass(frozen=True)
class Prediction:
    player: EloPlayer
    opponent: EloPlayer
    rules: EloRules

    @property
    def expected(self) -> float:
        player, opponent = self.player, self.opponent
        return expected_score(player.rating + player.edge, opponent.rating + opponent.edge)

    @property
    def needed_for_90(self) -> int:
        return self.opponent.rating + GAP_FOR_90 + math.ceil(self.opponent.edge - self.player.edge)

    @property
    def outcomes(self) -> list[RatingOutcome]:
        return [self.after(score) for score in (1, 0.5, 0)]

    def after(self, score: float) -> RatingOutcome:
        rating, k = self.player.rating, self.player.k
        change = self.rules.change(rating, k=k, expected=self.expected, score=score)
        return RatingOutcome(score, k * (score - self.expected), change, rating + change)


@dataclass(frozen=True)
class EloGame:
    a: EloPlayer
    b: EloPlayer
    rules: EloRules

    @property
    def sides(self) -> tuple[Prediction, Prediction]:
        return Prediction(self.a, self.b, self.rules), Prediction(self.b, self.a, self.rules)

    @property
    def outcomes(self) -> dict[str, tuple[RatingOutcome, RatingOutcome]]:
        """By A's result."""
        a, b = self.sides
        scores = {"win": 1, "draw": 0.5, "loss": 0}
        return {name: (a.after(score), b.after(1 - score)) for name, score in scores.items()}

    @property
    def lead(self) -> float:
        return self.a.rating + self.a.edge - self.b.rating - self.b.edge

    @property
    def reach(self) -> int:
        """How far the curve runs each way."""
        return max(800, 400 * math.ceil(abs(self.lead) / 400))

    @property
    def curve(self) -> Curve:
        return Curve([self._point(self.reach * step / 40) for step in range(-40, 41)])

    @property
    def mark(self) -> Point:
        return self._point(self.lead)

    def _point(self, lead: float) -> Point:
        return Point(50 + 50 * lead / self.reach, round(100 - 100 * expected_score(lead, 0), 2))
