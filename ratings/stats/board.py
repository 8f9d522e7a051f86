"""Leaderboards: a filter on one system's standings, ranked within the filter."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.db.models import Count, Max, Q, QuerySet

from games.models import GameSystem
from players.models import Club, Membership, Player
from players.models.player import name_contains
from ratings.models import Standing
from ratings.stats.current import Rating

INACTIVE_AFTER = timedelta(days=365)


@dataclass(frozen=True)
class Place:
    rank: int
    standing: Standing
    rating: Rating
    inactive: bool

    @property
    def player(self) -> Player:
        return self.standing.player


@dataclass(frozen=True)
class Board:
    system: GameSystem
    club: Club | None = None
    provisional: bool = True
    inactive: bool = False

    @cached_property
    def active_since(self) -> date:
        latest = Standing.objects.of(self.system.pk).aggregate(day=Max("last_played"))["day"]
        return latest - INACTIVE_AFTER if latest else date.min

    def standings(self, search: str = "") -> QuerySet[Standing]:
        """In board order. A search narrows the list but leaves the ranks alone."""
        rows = self._filtered().filter(name_contains(search, field="player__search_name"))
        rows = rows.select_related("player")
        return rows.order_by("-rating", "-games", "player__search_name", "player_id")

    def places(self, standings: Iterable[Standing]) -> list[Place]:
        standings = list(standings)
        ranks = self._ranks({standing.rating for standing in standings})
        return [
            Place(
                ranks[standing.rating],
                standing,
                Rating(standing.rating, standing.games, self.system),
                inactive=(standing.last_played or date.min) < self.active_since,
            )
            for standing in standings
        ]

    def place_of(self, player: Player) -> Place | None:
        return next(iter(self.places(self.standings().filter(player=player))), None)

    def position_of(self, standing: Standing) -> int:
        """How many rows come before this one."""
        name, level = standing.player.search_name, Q(rating=standing.rating, games=standing.games)
        ahead = (
            Q(rating__gt=standing.rating)
            | Q(rating=standing.rating, games__gt=standing.games)
            | Q(level, player__search_name__lt=name)
            | Q(level, player__search_name=name, player_id__lt=standing.player_id)
        )
        return self._filtered().filter(ahead).count()

    def short_list(self, size: int) -> list[Place]:
        """Established players first, each with their rank on the whole board."""
        established = Q(games__gte=self.system.provisional_games)
        top = list(self.standings().filter(established)[:size])
        top += self.standings().exclude(established)[: size - len(top)]
        return self.places(top)

    def _filtered(self) -> QuerySet[Standing]:
        rows = Standing.objects.of(self.system.pk)
        if self.club:
            members = Membership.objects.accepted().filter(club=self.club)
            rows = rows.filter(player__in=members.values("player"))
        if not self.provisional:
            rows = rows.filter(games__gte=self.system.provisional_games)
        if not self.inactive:
            # Put this way round, it cannot draw the database away from the board's own index.
            rows = rows.exclude(last_played__lt=self.active_since)
        return rows

    def _ranks(self, ratings: set[int]) -> dict[int, int]:
        """Counts the higher ratings, where RANK() would sort the whole board for every page."""
        if not ratings:
            return {}
        among = self._filtered().filter(rating__gt=min(ratings), rating__lte=max(ratings))
        grouped = among.values_list("rating").annotate(players=Count("*")).order_by()
        counts = dict(grouped) if len(ratings) > 1 else {}
        ranks, above = {}, self._filtered().filter(rating__gt=max(ratings)).count()
        for rating in sorted(ratings | counts.keys(), reverse=True):
            ranks[rating] = above + 1
            above += counts.get(rating, 0)
        return ranks
