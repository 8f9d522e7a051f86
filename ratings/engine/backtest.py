"""How well a set of rules would have predicted a history, each game before it was rated."""

import math
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from ratings.engine.elo import EloRules, expected_score
from ratings.engine.moves import ArmyRecord, RatedGame, move_ratings, pairs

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
class Backtest:
    games: int
    log_loss: float
    bands: list[CalibrationBand]
    # By player id: their rating and games at the end, and the day of their last.
    ratings: Sequence[int]
    played: Sequence[int]
    last_played: dict[int, date]


def backtest(chunks: Iterable[Sequence[RatedGame]], rules: EloRules) -> Backtest | None:
    """None with no games."""
    bands, loss = [CalibrationBand() for _ in range(CALIBRATION_BANDS)], 0.0
    ratings, counts = array("i"), array("i")
    armies: dict[int, ArmyRecord] = {}
    last_played: dict[int, date] = {}
    for games in chunks:
        newcomers = 1 + max(max(game.player1_id, game.player2_id) for game in games) - len(ratings)
        ratings.extend([rules.start] * newcomers)
        counts.extend([0] * newcomers)
        moves = move_ratings(games, ratings, counts, armies, rules)
        for game, (first, second) in zip(games, pairs(moves.before), strict=True):
            last_played[game.player1_id] = last_played[game.player2_id] = game.played_on
            edge1, edge2 = moves.edges.get(game, (0, 0)) if moves.edges else (0, 0)
            expected = expected_score(first + edge1, second + edge2)
            chance, score = min(max(expected, 1e-15), 1 - 1e-15), game.score
            loss -= score * math.log(chance) + (1 - score) * math.log(1 - chance)
            if chance < 0.5:
                chance, score = 1 - chance, 1 - score
            band = bands[int((chance - 0.5) * 2 * CALIBRATION_BANDS)]
            band.games += 1
            band.expected += chance
            # Even odds name no favourite, and calling player 1 that would reward a sheet's order.
            band.scored += 0.5 if chance == 0.5 else score
    played = sum(band.games for band in bands)
    return Backtest(played, loss / played, bands, ratings, counts, last_played) if played else None
