"""Ratings as they stood, and as games moved them."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import F, OuterRef, Subquery

from games.models import GameSystem
from players.models import Player
from ratings.models import LedgerLine
from ratings.queries import Rating


def ratings_before(
    system: GameSystem, player_ids: Iterable[int], moment: datetime
) -> dict[int, Rating]:
    """By player. Someone with no ranked game by then has the starting rating."""
    latest = (
        LedgerLine.objects.current()
        .filter(pool_id=system.pk, player=OuterRef("pk"), played_at__lt=moment)
        .order_by("-played_at", "-game_id")
        .annotate(after=F("rating") + F("change"))
    )
    rows = Player.objects.filter(pk__in=list(player_ids)).values_list(
        "pk", Subquery(latest.values("after")[:1]), Subquery(latest.values("games")[:1])
    )
    newcomer = Rating(system.start_rating, 0, system)
    return {
        pk: newcomer if rating is None else Rating(rating, earlier + 1, system)
        for pk, rating, earlier in rows
    }


def changes_in(game_ids: Iterable[int]) -> dict[tuple[int, int], int]:
    """By game and player."""
    lines = LedgerLine.objects.current().filter(game__in=list(game_ids))
    return {
        (game, player): change
        for game, player, change in lines.values_list("game", "player", "change")
    }
