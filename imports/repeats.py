"""Recognises the rows of a file that are already here as games."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from games.models import Game, GameSystem, Result
from imports.matching import Entry
from imports.reading.outcomes import Outcome
from imports.reading.sheet import Row
from players.names import match_key

_Meeting = tuple[date, int, int]


class Stored(NamedTuple):
    outcome: Outcome
    ranked: bool
    status: str


def fingerprint(row: Row) -> str:
    """Kept with the game, so the row is known again after a correction or a change of name."""
    words = (str(row.day), match_key(row.player1), match_key(row.player2), *row.outcome)
    return hashlib.sha256(repr(words).encode()).hexdigest()[:32]


class EarlierGames:
    """Pairs rows, by line, with a system's games, each once: identical rows are separate games."""

    def __init__(self, system: GameSystem) -> None:
        self.matched: dict[int, Stored] = {}
        self._by_meeting: defaultdict[_Meeting, dict[int, Stored]] = defaultdict(dict)
        self._by_fingerprint: defaultdict[str, list[tuple[int, date, int, int]]] = defaultdict(list)
        # An imported game that was then voided must not come back with the next import.
        games = Game.objects.filter(~Q(status=Game.Status.VOID) | Q(batch__isnull=False))
        for pk, day, one, two, result, score1, score2, ranked, status, source in (
            games.filter(system_id=system.pk or 0)
            .values_list(
                "pk",
                "played_on",
                "player1",
                "player2",
                "result",
                "score1",
                "score2",
                "ranked",
                "status",
                "submission",
            )
            .iterator()
        ):
            outcome = Outcome(Result(result).score, score1, score2)
            meeting, outcome = _meeting(day, one, two, outcome)
            self._by_meeting[meeting][pk] = Stored(outcome, ranked, status)
            if source:
                self._by_fingerprint[source].append((pk, day, one, two))

    def match_by_words(self, rows: list[Row]) -> Iterator[tuple[str, int]]:
        """Yields each name in the matched rows with the player that it now stands for."""
        for row in rows if self._by_fingerprint else []:
            if games := self._by_fingerprint.get(fingerprint(row)):
                pk, day, one, two = games.pop()
                self.matched[row.line] = self._by_meeting[day, min(one, two), max(one, two)].pop(pk)
                yield from ((row.player1, one), (row.player2, two))

    def match_by_players(self, entries: list[Entry]) -> None:
        """For games that were recorded by hand, or imported from another file."""
        for same in (Outcome.__eq__, _same_but_for_missing_scores):
            for entry in entries:
                meeting, outcome = _meeting_of(entry)
                games = {} if entry.row.line in self.matched else self._by_meeting.get(meeting, {})
                if pk := next((pk for pk, game in games.items() if same(game.outcome, outcome)), 0):
                    self.matched[entry.row.line] = games.pop(pk)

    def has_another_result_for(self, entry: Entry) -> bool:
        return bool(self._by_meeting.get(_meeting_of(entry)[0]))


def _meeting(day: date, one: int, two: int, outcome: Outcome) -> tuple[_Meeting, Outcome]:
    """The same, whichever player is written first."""
    if one <= two:
        return (day, one, two), outcome
    return (day, two, one), Outcome(1 - outcome.result, outcome.score2, outcome.score1)


def _meeting_of(entry: Entry) -> tuple[_Meeting, Outcome]:
    return _meeting(entry.row.day, entry.player1.pk or 0, entry.player2.pk or 0, entry.row.outcome)


def _same_but_for_missing_scores(one: Outcome, other: Outcome) -> bool:
    return one.result == other.result and None in (one.score1, other.score1)
