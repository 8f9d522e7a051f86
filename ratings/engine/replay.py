"""Turns games, in order, into ledger lines. It can start anywhere, given everyone's record."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from ratings.engine.elo import EloRules, expected_score
from ratings.engine.moves import ArmyRatingChange, ArmyRecord, RatedGame, move_ratings, pairs

_NO_EDGES: tuple[float | None, float | None] = None, None

FORM_LENGTH = 5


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


@dataclass
class Records:
    players: dict[int, PlayerRecord] = field(default_factory=dict)
    armies: dict[int, ArmyRecord] = field(default_factory=dict)


@dataclass
class ReplayResult:
    """Each side's working with its record before the game, player 1's first."""

    players: list[tuple[RatingChange, PlayerRecord]] = field(default_factory=list)
    armies: list[tuple[ArmyRatingChange, ArmyRecord]] = field(default_factory=list)


def replay(games: Iterable[RatedGame], records: Records, rules: EloRules) -> ReplayResult:
    """Keeps `records` up to date as it goes."""
    games, players, newcomer = list(games), records.players, PlayerRecord(rules.start, rules.start)
    playing = {player: players.get(player, newcomer) for game in games for player in game[3:5]}
    ratings = {player: record.rating for player, record in playing.items()}
    played = {player: record.games for player, record in playing.items()}
    moves = move_ratings(games, ratings, played, records.armies, rules)

    lines = ReplayResult(armies=moves.armies)
    for game, (first, second), (after1, after2) in zip(
        games, pairs(moves.before), pairs(moves.after), strict=True
    ):
        game_id, played_at, day, player1, player2, score1, _army1, _army2 = game
        edge1, edge2 = moves.edges.get(game, _NO_EDGES) if moves.edges else _NO_EDGES
        for player, other, after, score, edge, their_edge in (
            (player1, second, after1, score1, edge1, edge2),
            (player2, first, after2, 1 - score1, edge2, edge1),
        ):
            own = playing[player]
            expected = expected_score(own.rating + (edge or 0), other + (their_edge or 0))
            k, change = rules.k_after(own.games), after - own.rating
            playing[player] = own.after(score, change, day)
            working = RatingChange(
                game_id, player, played_at, day, other, edge, expected, score, k, change
            )
            lines.players.append((working, own))
    players.update(playing)
    return lines
