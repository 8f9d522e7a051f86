"""Leaderboards: a filter on one system's standings, ranked within the filter."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from core.prepared import Rows, prepared
from core.ranks import shared_ranks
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


class _Filters(NamedTuple):
    system_id: int
    club: Club | None
    min_games: int | None
    active_since: date | None


@dataclass(frozen=True)
class Board:
    system: GameSystem
    club: Club | None = None
    provisional: bool = True
    inactive: bool = False

    @cached_property
    def active_since(self) -> date:
        latest = _days_played(self.system.pk).first()
        return latest - INACTIVE_AFTER if latest else date.min

    def standings(self, search: str = "") -> QuerySet[Standing]:
        """In board order. A search narrows the list but leaves the ranks alone."""
        return _in_order(self._filters).filter(name_contains(search, field="player__search_name"))

    def all_standings(self) -> Rows[Standing]:
        return _whole_board(self._filters)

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
        return _filtered(self._filters).filter(ahead).count()

    def short_list(self, size: int) -> list[Place]:
        """Established players first, each with their rank on the whole board."""
        return self.places(self._leaders(size))

    def numbered_short_list(self, size: int) -> list[Place]:
        """The same players, ranked in the order of this list, so that no number is missing."""
        leaders = self._leaders(size)
        ratings = [Rating(it.rating, it.games, self.system) for it in leaders]
        ranks = shared_ranks((rating.provisional, rating.value) for rating in ratings)
        return [Place(*row, inactive=False) for row in zip(ranks, leaders, ratings, strict=True)]

    def _leaders(self, size: int) -> list[Standing]:
        limit = self.system.provisional_games
        top = _by_experience(self._filters, limit, True)[:size]
        if len(top) < size:
            top += _by_experience(self._filters, limit, False)[:size][: size - len(top)]
        return top

    @property
    def _filters(self) -> _Filters:
        return _Filters(
            self.system.pk,
            self.club,
            None if self.provisional else self.system.provisional_games,
            None if self.inactive else self.active_since,
        )

    def _ranks(self, ratings: set[int]) -> dict[int, int]:
        """Counts the higher ratings, where RANK() would sort the whole board for every page."""
        if not ratings:
            return {}
        low, high = min(ratings), max(ratings)
        counts = dict(_counts_by_rating(self._filters, low, high)) if low < high else {}
        ranks, above = {}, _rated_above(self._filters, high).count()
        for rating in sorted(ratings | counts.keys(), reverse=True):
            ranks[rating] = above + 1
            above += counts.get(rating, 0)
        return ranks


def _filtered(filters: _Filters) -> QuerySet[Standing]:
    rows = Standing.objects.of(filters.system_id)
    if filters.club:
        members = Membership.objects.accepted().filter(club=filters.club)
        rows = rows.filter(player__in=members.values("player"))
    if filters.min_games is not None:
        rows = rows.filter(games__gte=filters.min_games)
    if filters.active_since:
        # Put this way round, it cannot draw the database away from the board's own index.
        rows = rows.exclude(last_played__lt=filters.active_since)
    return rows


def _in_order(filters: _Filters) -> QuerySet[Standing]:
    rows = _filtered(filters).select_related("player")
    return rows.order_by("-rating", "-games", "player__search_name", "player_id")


_whole_board = prepared(_in_order)


@prepared
def _days_played(system_id: int) -> QuerySet[Standing, date | None]:
    played = Standing.objects.of(system_id).filter(last_played__isnull=False)
    return played.order_by("-last_played").values_list("last_played", flat=True)


@prepared
def _by_experience(filters: _Filters, limit: int, established: bool) -> QuerySet[Standing]:
    return _in_order(filters).filter(Q(games__gte=limit) if established else Q(games__lt=limit))


@prepared
def _counts_by_rating(
    filters: _Filters, low: int, high: int
) -> QuerySet[Standing, tuple[int, int]]:
    among = _filtered(filters).filter(rating__gt=low, rating__lte=high)
    return among.values_list("rating").annotate(players=Count("*")).order_by()


@prepared
def _rated_above(filters: _Filters, rating: int) -> QuerySet[Standing]:
    return _filtered(filters).filter(rating__gt=rating)
