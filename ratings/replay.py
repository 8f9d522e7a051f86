"""Turns games, in order, into ledger lines. It can start anywhere, given everyone's record."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from ratings.elo import Rules, edge_step, expected_score

FORM_LENGTH = 5


class Played(NamedTuple):
    game_id: int
    played_at: datetime
    played_on: date
    player1_id: int
    player2_id: int
    # Player 1's: 1, 0.5 or 0.
    score: float
    army1_id: int | None = None
    army2_id: int | None = None


class Record(NamedTuple):
    """All that is known of one player at one point in a system's history."""

    rating: int
    peak: int
    games: int = 0
    wins: int = 0
    draws: int = 0
    # The latest results as W, D and L, oldest first.
    form: str = ""
    last_played: date | None = None

    def after(self, score: float, change: int, day: date) -> "Record":
        rating = self.rating + change
        return Record(
            rating,
            max(self.peak, rating),
            self.games + 1,
            self.wins + (score == 1),
            self.draws + (score == 0.5),
            (self.form + "LDW"[int(score * 2)])[-FORM_LENGTH:],
            day,
        )


class Working(NamedTuple):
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


class ArmyRecord(NamedTuple):
    rating: int
    # Never rounded, so that a replay from the middle equals one from the start.
    edge: float = 0.0
    games: int = 0
    wins: int = 0
    draws: int = 0


class ArmyWorking(NamedTuple):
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
    players: dict[int, Record] = field(default_factory=dict)
    armies: dict[int, ArmyRecord] = field(default_factory=dict)


@dataclass
class Lines:
    """Each side's working with its record before the game, player 1's first."""

    players: list[tuple[Working, Record]] = field(default_factory=list)
    armies: list[tuple[ArmyWorking, ArmyRecord]] = field(default_factory=list)


def replay(games: Iterable[Played], records: Records, rules: Rules) -> Lines:
    """Keeps `records` up to date as it goes."""
    lines, players, newcomer = Lines(), records.players, Record(rules.start, rules.start)
    for game in games:
        game_id, played_at, day, player1, player2, score1, _army1, _army2 = game
        one, two = players.get(player1, newcomer), players.get(player2, newcomer)
        edges = _rate_armies(game, one.rating - two.rating, records.armies, rules, lines)
        edge1, edge2 = edges if edges and rules.army_adjusted else (None, None)
        for player, own, other, score, edge, their_edge in (
            (player1, one, two, score1, edge1, edge2),
            (player2, two, one, 1 - score1, edge2, edge1),
        ):
            expected = expected_score(own.rating + (edge or 0), other.rating + (their_edge or 0))
            k = rules.k_after(own.games)
            change = rules.change(own.rating, k=k, expected=expected, score=score)
            players[player] = own.after(score, change, day)
            working = Working(
                game_id, player, played_at, day, other.rating, edge, expected, score, k, change
            )
            lines.players.append((working, own))
    return lines


def _rate_armies(
    game: Played, skill_lead: int, armies: dict[int, ArmyRecord], rules: Rules, lines: Lines
) -> tuple[float, float] | None:
    """Returns both edges from before the game, or None unless the armies are known and differ."""
    game_id, played_at, day, player1, player2, score1, army1, army2 = game
    if army1 is None or army2 is None or army1 == army2:
        return None
    one, two = (armies.get(army) or ArmyRecord(rules.start) for army in (army1, army2))
    for army, player, rival, own, other, score, lead in (
        (army1, player1, army2, one, two, score1, skill_lead),
        (army2, player2, army1, two, one, 1 - score1, -skill_lead),
    ):
        expected = expected_score(own.rating, other.rating)
        change = rules.change(
            own.rating, k=rules.k_after(own.games), expected=expected, score=score
        )
        surprise = score - expected_score(lead + own.edge, other.edge)
        edge = own.edge + edge_step(own.games) * surprise
        armies[army] = ArmyRecord(
            own.rating + change,
            edge,
            own.games + 1,
            own.wins + (score == 1),
            own.draws + (score == 0.5),
        )
        working = ArmyWorking(game_id, army, played_at, day, player, rival, score, change, edge)
        lines.armies.append((working, own))
    return one.edge, two.edge
