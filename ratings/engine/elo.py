"""The Elo arithmetic. docs/ratings.md explains it."""

import math
from dataclasses import dataclass


def expected_score(rating: float, opponent: float) -> float:
    gap = opponent - rating
    # Beyond this gap the answer is 0 to every digit, and the power would overflow.
    return 1 / (1 + math.pow(10, (gap if gap < 100_000 else 100_000) / 400))


def round_half_away(value: float) -> int:
    # The nudge recovers exact halves that floats miss: 33 x (1/2 - 1/11) is 13.5.
    whole = int(abs(value) + 0.5 + 1e-11)
    return whole if value >= 0 else -whole


def edge_step(games: int) -> int:
    """How far one game can move an army's edge, by its earlier rated games."""
    return 16 if games < 30 else 8 if games < 100 else 4 if games < 1000 else 2


@dataclass(frozen=True)
class EloRules:
    start: int = 1500
    floor: int = 100
    # Pairs of (earlier ranked games, K from then on), ascending from 0.
    k_tiers: tuple[tuple[int, int], ...] = ((0, 32), (30, 24), (100, 16))
    army_adjusted: bool = False

    def k_after(self, games: int) -> int:
        for first_game, k in reversed(self.k_tiers):
            if games >= first_game:
                return k
        raise ValueError("The first K tier must start at 0 games")

    def step(self, k: int, expected: float, score: float) -> int:
        return round_half_away(k * (score - expected))

    def change(self, rating: int, *, k: int, expected: float, score: float) -> int:
        """Clipped at the floor, so that before + change = after always holds."""
        return max(self.step(k, expected, score), self.floor - rating)
