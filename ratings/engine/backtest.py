"""How well a set of rules would have predicted a history, each game before it was rated."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from ratings.engine.elo import EloRules
from ratings.engine.records import PlayerRecord, RatedGame, Records
from ratings.engine.replay import replay

# What calling every game even would score.
COIN_TOSS_LOG_LOSS = math.log(2)
CALIBRATION_BANDS = 10


@dataclass
class CalibrationBand:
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
class Accuracy:
    games: int
    log_loss: float
    bands: list[CalibrationBand]


@dataclass(frozen=True)
class Backtest(Accuracy):
    # By player id: their rating and games at the end, and the day of their last.
    ratings: Sequence[int]
    played: Sequence[int]
    last_played: dict[int, date]


def backtest(chunks: Iterable[Sequence[RatedGame]], rules: EloRules) -> Backtest | None:
    """None with no games."""
    bands, loss = [CalibrationBand() for _ in range(CALIBRATION_BANDS)], 0.0
    records = Records()
    for games in chunks:
        for first_side, _before in replay(games, records, rules).players[::2]:
            chance, score = min(max(first_side.expected, 1e-15), 1 - 1e-15), first_side.score
            loss -= score * math.log(chance) + (1 - score) * math.log(1 - chance)
            if chance < 0.5:
                chance, score = 1 - chance, 1 - score
            band = bands[int((chance - 0.5) * 2 * CALIBRATION_BANDS)]
            band.games += 1
            band.expected += chance
            # Even odds name no favourite, and calling player 1 that would reward a sheet's order.
            band.scored += 0.5 if chance == 0.5 else score
    if not (played := sum(band.games for band in bands)):
        return None
    newcomer = PlayerRecord(rules.start, rules.start)
    by_id = [records.players.get(key, newcomer) for key in range(max(records.players) + 1)]
    return Backtest(
        games=played,
        log_loss=loss / played,
        bands=bands,
        ratings=[record.rating for record in by_id],
        played=[record.games for record in by_id],
        last_played={key: day for key, it in records.players.items() if (day := it.last_played)},
    )
