"""How well a set of rules would have predicted a history, each game before it was rated."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from ratings.elo import Rules
from ratings.replay import Played, Records, replay

# What calling every game even would score.
COIN_TOSS = math.log(2)
BANDS = 10


@dataclass
class Band:
    """The games whose favourite was given about the same chance."""

    games: int = 0
    expected: float = 0.0
    scored: float = 0.0

    @property
    def predicted(self) -> float:
        return self.expected / self.games

    @property
    def actual(self) -> float:
        return self.scored / self.games


@dataclass(frozen=True)
class Backtest:
    games: int
    log_loss: float
    bands: list[Band]
    records: Records


def backtest(chunks: Iterable[Iterable[Played]], rules: Rules) -> Backtest | None:
    """None with no games."""
    records, bands, loss = Records(), [Band() for _ in range(BANDS)], 0.0
    for games in chunks:
        for working, _before in replay(games, records, rules).players[::2]:
            chance, score = min(max(working.expected, 1e-15), 1 - 1e-15), working.score
            loss -= score * math.log(chance) + (1 - score) * math.log(1 - chance)
            if chance < 0.5:
                chance, score = 1 - chance, 1 - score
            band = bands[int((chance - 0.5) * 2 * BANDS)]
            band.games += 1
            band.expected += chance
            # Even odds name no favourite, and calling player 1 that would reward a sheet's order.
            band.scored += 0.5 if chance == 0.5 else score
    played = sum(band.games for band in bands)
    return Backtest(played, loss / played, bands, records) if played else None
