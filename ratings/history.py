"""Reads what a replay needs: the rules, the rated games and the records to start from."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import QuerySet

from games.models import Game, GameSystem, Result
from ratings.elo import Rules
from ratings.models import BEGINNING, LedgerLine, Standing
from ratings.replay import Played, Record

_SCORES = {result.value: result.score for result in Result}


def rules_of(system: GameSystem) -> Rules:
    tiers = tuple((games, k) for games, k in system.k_tiers)
    return Rules(start=system.start_rating, floor=system.rating_floor, k_tiers=tiers)


def games_since(system_id: int, since: datetime) -> QuerySet[Game]:
    return Game.objects.rated().filter(system_id=system_id, played_at__gte=since)


def lines_since(system_id: int, since: datetime) -> QuerySet[LedgerLine]:
    return LedgerLine.objects.filter(pool_id=system_id, played_at__gte=since)


def read_games(system_id: int, since: datetime, *, size: int) -> Iterator[list[Played]]:
    """In rating order, a query for each chunk, so that no read stays open across a write."""
    last_id = 0
    while True:
        rows = (
            games_since(system_id, since)
            .exclude(played_at=since, id__lte=last_id)
            .order_by("played_at", "id")
            .values_list("id", "played_at", "played_on", "player1", "player2", "result")
        )
        chunk = [Played(*row[:5], _SCORES[row[5]]) for row in rows[:size]]
        if chunk:
            yield chunk
        if len(chunk) < size:
            return
        last_id, since = chunk[-1].game_id, chunk[-1].played_at


def records_in(rows: QuerySet[Standing] | QuerySet[LedgerLine]) -> dict[int, Record]:
    """Where a player has several rows, the last one."""
    values = rows.values_list("player_id", *Record._fields).iterator(chunk_size=5000)
    return {row[0]: Record(*row[1:]) for row in values}


def records_rewound_to(system_id: int, since: datetime) -> dict[int, Record]:
    """Everyone in the stored ledger from `since` on, as they were before their first line there."""
    if since == BEGINNING:
        return {}
    return records_in(lines_since(system_id, since).order_by("-played_at", "-game_id"))
