"""A leaderboard as it stood at the end of a day, worked out from the ledger."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple, overload

from django.db.models import QuerySet, Value
from more_itertools import chunked

from core.names import search_key
from core.ranks import shared_ranks
from players.models import Membership
from ratings.engine.records import PlayerRecord
from ratings.models import LedgerLine, Standing
from ratings.stats.board import INACTIVE_AFTER, Board, Place
from ratings.stats.current import Rating


class _Row(NamedTuple):
    """Enough of a player's record to rank them, and where the rest is."""

    player: int
    games: int
    rating: int
    name: str
    pk: int
    is_line: bool


def places_on(board: Board, day: date, search: str = "") -> list[Place]:
    return PastBoard(board, day, search)[:]


class PastBoard(Sequence[Place]):
    """With the board's filters. A club is its members of today. A slice reads just its own rows.

    A line holds the record before its game. So a player's record on a day is on their first line
    after it, or is their standing if they have not played since.
    """

    def __init__(self, board: Board, day: date, search: str = "") -> None:
        self._system = system = board.system
        lines = LedgerLine.objects.current().filter(pool_id=system.pk)
        latest = lines.filter(played_on__lte=day).order_by("-played_on").first()
        self._active_since = latest.played_on - INACTIVE_AFTER if latest else day
        played = date.min if board.inactive else self._active_since, day

        def read(records: QuerySet[Any], *, is_line: bool) -> list[_Row]:
            records = records.filter(last_played__range=played)
            columns = "player", "games", "rating", "player__search_name", "pk", Value(is_line)
            return list(map(_Row._make, records.values_list(*columns)))

        # Standings first: someone who plays between the two reads is then in both.
        rows = read(Standing.objects.of(system.pk), is_line=False)
        rows += read(lines.filter(played_on__gt=day), is_line=True)
        rows = list({row.player: row for row in sorted(rows)}.values())
        if not board.provisional:
            rows = [row for row in rows if row.games >= system.provisional_games]
        if board.club:
            members = Membership.objects.accepted().filter(club=board.club)
            ids = set(members.values_list("player", flat=True))
            rows = [row for row in rows if row.player in ids]
        rows.sort(key=lambda row: (-row.rating, -row.games, row.name, row.player))
        self._ranked = list(zip(shared_ranks(row.rating for row in rows), rows, strict=True))
        for word in search_key(search).split():
            self._ranked = [(rank, row) for rank, row in self._ranked if word in row.name]

    def __len__(self) -> int:
        return len(self._ranked)

    @overload
    def __getitem__(self, index: int) -> Place: ...
    @overload
    def __getitem__(self, index: slice) -> list[Place]: ...
    def __getitem__(self, index: int | slice) -> Place | list[Place]:
        if isinstance(index, int):
            return self._places([self._ranked[index]])[0]
        return [it for some in chunked(self._ranked[index], 500) for it in self._places(some)]

    def _places(self, ranked: list[tuple[int, _Row]]) -> list[Place]:
        stored = {
            is_line: model.objects.select_related("player").in_bulk(
                [row.pk for _rank, row in ranked if row.is_line == is_line]
            )
            for is_line, model in ((False, Standing), (True, LedgerLine))
        }
        places = []
        for rank, row in ranked:
            # A replay may have just replaced it.
            if record := stored[row.is_line].get(row.pk):
                values = {name: getattr(record, name) for name in PlayerRecord._fields}
                standing = Standing(player=record.player, **values)
                rating = Rating(row.rating, row.games, self._system)
                places.append(
                    Place(rank, standing, rating, values["last_played"] < self._active_since)
                )
        return places
