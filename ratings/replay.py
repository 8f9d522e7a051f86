"""Turns games, in order, into ledger lines. It can start anywhere, given everyone's record."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from ratings.elo import Rules, expected_score

FORM_LENGTH = 5


class Played(NamedTuple):
    game_id: int
    played_at: datetime
    played_on: date
    player1_id: int
    player2_id: int
    # Player 1's: 1, 0.5 or 0.
    score: float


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
    expected: float
    score: float
    k: int
    change: int


def replay(
    games: Iterable[Played], records: dict[int, Record], rules: Rules
) -> Iterator[tuple[Working, Record]]:
    """Yields each side's working with their record before it, and keeps `records` up to date."""
    newcomer = Record(rules.start, rules.start)
    for game_id, played_at, day, player1, player2, score1 in games:
        one, two = records.get(player1, newcomer), records.get(player2, newcomer)
        for player, own, other, score in (
            (player1, one, two, score1),
            (player2, two, one, 1 - score1),
        ):
            expected = expected_score(own.rating, other.rating)
            k = rules.k_after(own.games)
            change = rules.change(own.rating, k=k, expected=expected, score=score)
            records[player] = own.after(score, change, day)
            yield (
                Working(game_id, player, played_at, day, other.rating, expected, score, k, change),
                own,
            )
