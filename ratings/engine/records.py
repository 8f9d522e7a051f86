"""What goes into a replay and what comes out. The ledger stores these fields as its columns."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

FORM_LENGTH = 5


class RatedGame(NamedTuple):
    game_id: int
    played_at: datetime
    played_on: date
    player1_id: int
    player2_id: int
    # Player 1's: 1, 0.5 or 0.
    score: float
    army1_id: int | None = None
    army2_id: int | None = None


class PlayerRecord(NamedTuple):
    """All that is known of one player at one point in a system's history."""

    rating: int
    peak: int
    games: int = 0
    wins: int = 0
    draws: int = 0
    # The latest results as W, D and L, oldest first.
    form: str = ""
    last_played: date | None = None

    def after(self, score: float, change: int, day: date) -> "PlayerRecord":
        rating = self.rating + change
        return PlayerRecord(
            rating,
            rating if rating > self.peak else self.peak,
            self.games + 1,
            self.wins + (score == 1),
            self.draws + (score == 0.5),
            (self.form + "LDW"[int(score * 2)])[-FORM_LENGTH:],
            day,
        )


class ArmyRecord(NamedTuple):
    rating: int
    # Never rounded, so that a replay from the middle equals one from the start.
    edge: float = 0.0
    games: int = 0
    wins: int = 0
    draws: int = 0

    def after(self, score: float, change: int, edge: float) -> "ArmyRecord":
        return ArmyRecord(
            self.rating + change,
            edge,
            self.games + 1,
            self.wins + (score == 1),
            self.draws + (score == 0.5),
        )


class RatingChange(NamedTuple):
    """What one game did to one player."""

    game_id: int
    player_id: int
    played_at: datetime
    played_on: date
    opponent_rating: int
    # Their army's, where it went into the expected score.
    edge: float | None
    expected: float
    score: float
    k: int
    change: int


class ArmyRatingChange(NamedTuple):
    """What one game did to one army."""

    game_id: int
    army_id: int
    played_at: datetime
    played_on: date
    player_id: int
    opponent_army_id: int
    score: float
    change: int
    edge_after: float


@dataclass
class Records:
    players: dict[int, PlayerRecord] = field(default_factory=dict)
    armies: dict[int, ArmyRecord] = field(default_factory=dict)


@dataclass
class ReplayResult:
    """Each side's change with its record before the game, player 1's first."""

    players: list[tuple[RatingChange, PlayerRecord]] = field(default_factory=list)
    armies: list[tuple[ArmyRatingChange, ArmyRecord]] = field(default_factory=list)
