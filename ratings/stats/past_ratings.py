"""Ratings as they stood, and as games moved them."""

from collections.abc import Iterable
from datetime import datetime
from itertools import product
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from core.prepared import prepared
from games.models import Game, GameSystem
from players.models import Player
from ratings.models import LedgerLine
from ratings.stats.current import Rating


@prepared
def lines_of_games(game_ids: list[int] | set[int]) -> QuerySet[LedgerLine]:
    return LedgerLine.objects.current().filter(game__in=game_ids)


def ratings_before(
    system: GameSystem, player_ids: Iterable[int], moment: datetime
) -> dict[int, Rating]:
    """By player. Someone with no ranked game by then has the starting rating."""
    rows = _last_games_before(system.pk, list(player_ids), moment)
    ratings = {player: Rating(system.start_rating, 0, system) for player, *_games in rows}
    for player, rating, games in _ratings_after({it for row in rows for it in row[1:] if it}):
        if player in ratings:
            ratings[player] = Rating(rating, games, system)
    return ratings


@prepared
def _last_games_before(
    system_id: int, player_ids: list[int], moment: datetime
) -> QuerySet[Player, Any]:
    """Each player with their last rated game as player 1, and as player 2."""
    # The sum keeps SQLite from searching the whole system's lines in place of the game's two.
    lines = LedgerLine.objects.current().alias(system=F("pool_id") + 0).filter(system=system_id)
    rated = Game.objects.filter(Exists(lines.filter(game=OuterRef("pk"))), played_at__lt=moment)
    latest = (
        Subquery(rated.filter(**{side: OuterRef("pk")}).newest_first().values("pk")[:1])
        for side in ("player1", "player2")
    )
    return Player.objects.filter(pk__in=player_ids).values_list("pk", *latest)


@prepared
def _ratings_after(game_ids: set[int]) -> QuerySet[LedgerLine, tuple[int, int, int]]:
    lines = LedgerLine.objects.current().filter(game__in=game_ids).order_by("played_at", "game_id")
    return lines.values_list("player", F("rating") + F("change"), F("games") + 1)


def ratings_going_into(games: Iterable[Game]) -> dict[tuple[int, int], Rating]:
    """By game and player, for games that are not rated themselves. The unrated are left out."""
    by_id = {game.pk: game for game in games}
    rows = _last_games_going_into(list(by_id))
    wanted = lines_of_games({game for row in rows for game in row[1:] if game})
    found = {(line.game_id, line.player_id): line for line in wanted}
    ratings = {}
    for pk, *last_games in rows:
        game = by_id[pk]
        for player in (game.player1_id, game.player2_id):
            if own := [found[it, player] for it in last_games if (it, player) in found]:
                last = max(own, key=lambda line: line.games)
                ratings[pk, player] = Rating.after(last, game.system)
    return ratings


@prepared
def _last_games_going_into(game_ids: list[int]) -> QuerySet[Game, Any]:
    """Each game with its two players' last rated games, on either side."""
    earlier = Game.objects.filter(
        Exists(LedgerLine.objects.current().filter(game=OuterRef("pk"))),
        system=OuterRef("system"),
        played_at__lte=OuterRef("played_at"),
    ).exclude(played_at=OuterRef("played_at"), pk__gte=OuterRef("pk"))
    latest = [
        Subquery(earlier.filter(**{side: OuterRef(player)}).newest_first().values("pk")[:1])
        for player, side in product(("player1", "player2"), repeat=2)
    ]
    return Game.objects.filter(pk__in=game_ids).values_list("pk", *latest)


def changes_in(game_ids: Iterable[int]) -> dict[tuple[int, int], int]:
    """By game and player."""
    return {(game, player): change for game, player, change in _changes(list(game_ids))}


@prepared
def _changes(game_ids: list[int]) -> QuerySet[LedgerLine, tuple[int, int, int]]:
    lines = LedgerLine.objects.current().filter(game__in=game_ids)
    return lines.values_list("game", "player", "change")
