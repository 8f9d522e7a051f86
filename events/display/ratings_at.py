"""What players were rated going into an event or a round, and how its games moved them."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from core.prepared import prepared
from games.models import GameSystem
from ratings.models import LedgerLine, Standing
from ratings.stats.current import Rating
from ratings.stats.past_ratings import ratings_before

# Finding who has played since a moment reads the whole ledger from there on.
_RECENT = timedelta(days=7)


class RatingsAt:
    """What `ratings_before` and `changes_in` give, with a search only for those who need one."""

    def __init__(
        self,
        system: GameSystem,
        moment: datetime,
        player_ids: Iterable[int],
        game_ids: Iterable[int] = (),
    ) -> None:
        # By player.
        self.ratings: dict[int, Rating] = {}
        # By game and player.
        self.changes: dict[tuple[int, int], int] = {}
        self._system, self._moment = system, moment
        wanted = set(player_ids)
        if game_ids := list(game_ids):
            self._read_lines(game_ids)
        if (rest := wanted - self.ratings.keys()) and timezone.now() - moment < _RECENT:
            self._read_unmoved(rest)
        if rest := wanted - self.ratings.keys():
            self.ratings |= ratings_before(system, rest, moment)

    def _read_lines(self, game_ids: list[int]) -> None:
        """A line has the rating that went into its game, and the day of the game before."""
        # Any earlier day was over by the moment, in every time zone.
        eve = (self._moment - timedelta(days=1)).date()
        for game, player, played_at, last_played, rating, games, change in _lines_of(game_ids):
            self.changes[game, player] = change
            is_first_since = played_at > self._moment and (last_played is None or last_played < eve)
            if played_at == self._moment or is_first_since:
                self.ratings[player] = Rating(rating, games, self._system)

    def _read_unmoved(self, player_ids: set[int]) -> None:
        """Whoever has not been rated since then still has the same rating."""
        system = self._system
        today = {
            player: Rating(rating, games, system)
            for player, rating, games in _standings_of(player_ids, system.pk)
        }
        # Read second, so that it includes whoever a replay has moved in between.
        for player in player_ids.difference(_rated_since(self._moment, player_ids, system.pk)):
            self.ratings[player] = today.get(player) or Rating(system.start_rating, 0, system)


@prepared
def _lines_of(game_ids: list[int]) -> QuerySet[LedgerLine, Any]:
    lines = LedgerLine.objects.current().filter(game__in=game_ids)
    return lines.values_list(
        "game", "player", "played_at", "last_played", "rating", "games", "change"
    )


@prepared
def _standings_of(player_ids: set[int], system_id: int) -> QuerySet[Standing, tuple[int, int, int]]:
    standings = Standing.objects.current().filter(pool_id=system_id, player__in=player_ids)
    return standings.values_list("player", "rating", "games")


@prepared
def _rated_since(
    moment: datetime, player_ids: set[int], system_id: int
) -> QuerySet[LedgerLine, int]:
    lines = LedgerLine.objects.filter(
        pool_id=system_id, played_at__gte=moment, player__in=player_ids
    )
    return lines.values_list("player", flat=True)
