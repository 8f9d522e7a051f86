"""Ratings as they stood, and as games moved them."""

from collections.abc import Iterable
from datetime import datetime
from itertools import product

from django.db.models import Exists, OuterRef, Subquery

from games.models import Game, GameSystem
from players.models import Player
from ratings.models import LedgerLine
from ratings.stats.current import Rating


def ratings_before(
    system: GameSystem, player_ids: Iterable[int], moment: datetime
) -> dict[int, Rating]:
    """By player. Someone with no ranked game by then has the starting rating."""
    lines = LedgerLine.objects.current().filter(pool_id=system.pk)

    rated = Game.objects.filter(Exists(lines.filter(game=OuterRef("pk"))), played_at__lt=moment)

    def last_rated_game(side: str) -> Subquery:
        return Subquery(rated.filter(**{side: OuterRef("pk")}).newest_first().values("pk")[:1])

    players = Player.objects.filter(pk__in=list(player_ids))
    rows = list(players.values_list("pk", last_rated_game("player1"), last_rated_game("player2")))
    ratings = {player: Rating(system.start_rating, 0, system) for player, *_games in rows}
    games = {game for row in rows for game in row[1:] if game}
    latest = LedgerLine.objects.current().filter(game__in=games)
    for line in latest.order_by("played_at", "game_id").only("player", "rating", "change", "games"):
        if line.player_id in ratings:
            ratings[line.player_id] = Rating.after(line, system)
    return ratings


def ratings_going_into(games: Iterable[Game]) -> dict[tuple[int, int], Rating]:
    """By game and player, for games that are not rated themselves. The unrated are left out."""
    by_id, lines = {game.pk: game for game in games}, LedgerLine.objects.current()
    earlier = Game.objects.filter(
        Exists(lines.filter(game=OuterRef("pk"))),
        system=OuterRef("system"),
        played_at__lte=OuterRef("played_at"),
    ).exclude(played_at=OuterRef("played_at"), pk__gte=OuterRef("pk"))
    latest = [
        Subquery(earlier.filter(**{side: OuterRef(player)}).newest_first().values("pk")[:1])
        for player, side in product(("player1", "player2"), repeat=2)
    ]
    rows = list(Game.objects.filter(pk__in=by_id).values_list("pk", *latest))
    wanted = lines.filter(game__in={game for row in rows for game in row[1:] if game})
    found = {(line.game_id, line.player_id): line for line in wanted}
    ratings = {}
    for pk, *last_games in rows:
        game = by_id[pk]
        for player in (game.player1_id, game.player2_id):
            if own := [found[it, player] for it in last_games if (it, player) in found]:
                last = max(own, key=lambda line: line.games)
                ratings[pk, player] = Rating.after(last, game.system)
    return ratings


def changes_in(game_ids: Iterable[int]) -> dict[tuple[int, int], int]:
    """By game and player."""
    lines = LedgerLine.objects.current().filter(game__in=list(game_ids))
    return {
        (game, player): change
        for game, player, change in lines.values_list("game", "player", "change")
    }
