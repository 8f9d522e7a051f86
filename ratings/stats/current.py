"""Ratings as pages show them, fetched a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.db.models import Min, QuerySet
from django.utils import timezone

from core.prepared import prepared
from games.models import GameSystem
from players.models import Player
from ratings.engine.elo import expected_score
from ratings.ledger.inputs import rules_of
from ratings.models import StaleMark, Standing, StoredLine


@dataclass(frozen=True)
class Rating:
    value: int
    games: int
    system: GameSystem

    @classmethod
    def after(cls, line: StoredLine, system: GameSystem) -> Self:
        return cls(line.rating_after, line.games + 1, system)

    @property
    def provisional(self) -> bool:
        return self.games < self.system.provisional_games

    def __str__(self) -> str:
        return f"~{self.value}" if self.provisional else str(self.value)


@prepared
def standings_with_systems(player_ids: set[int]) -> QuerySet[Standing]:
    """The most played first."""
    standings = Standing.objects.current().filter(player__in=player_ids)
    return standings.select_related("pool__system").order_by("-games", "pool")


class CurrentRatings:
    """Some players' ratings in every system, from one query."""

    def __init__(self, players: Iterable[Player]) -> None:
        self._by_player: dict[int, dict[int, Rating]] = {}
        for standing in standings_with_systems({player.pk for player in players} - {None}):
            rating = Rating(standing.rating, standing.games, standing.pool.system)
            self._by_player.setdefault(standing.player_id, {})[standing.pool_id] = rating

    def all_of(self, player: Player) -> list[Rating]:
        """Their most played system first."""
        return list(self._by_player.get(player.pk, {}).values())

    def of(self, player: Player, system_id: int | None) -> Rating | None:
        """With no system, in their most played one."""
        if system_id is None:
            return next(iter(self.all_of(player)), None)
        return self._by_player.get(player.pk, {}).get(system_id)

    def or_start(self, player: Player, system: GameSystem) -> Rating:
        return self.of(player, system.pk) or Rating(system.start_rating, 0, system)


@dataclass(frozen=True)
class Stakes:
    """What one more ranked game would do to a rating."""

    player: Player
    rating: Rating
    # Their army's, where it goes into the expected score.
    edge: float | None
    expected: float
    win: int
    draw: int
    loss: int


def stakes_between(
    one: Player, two: Player, system: GameSystem, edges: tuple[float, float] | None = None
) -> tuple[Stakes, Stakes]:
    ratings = CurrentRatings([one, two])
    first, second = ratings.or_start(one, system), ratings.or_start(two, system)
    return stakes_for(one, first, second, edges), stakes_for(
        two, second, first, edges and edges[::-1]
    )


def stakes_for(
    player: Player, own: Rating, opponent: Rating, edges: tuple[float, float] | None = None
) -> Stakes:
    """`edges` are both armies', this player's first."""
    rules, (edge, their_edge) = rules_of(own.system), edges or (0, 0)
    expected = expected_score(own.value + edge, opponent.value + their_edge)
    win, draw, loss = (
        rules.change(own.value, k=rules.k_after(own.games), expected=expected, score=score)
        for score in (1, 0.5, 0)
    )
    return Stakes(player, own, edge if edges else None, expected, win, draw, loss)


def systems_behind() -> set[int]:
    return set(_marked_systems())


@prepared
def _marked_systems() -> QuerySet[StaleMark, int]:
    return StaleMark.objects.values_list("system", flat=True).distinct()


def is_behind(system_id: int | None = None) -> bool:
    return system_id in systems_behind() if system_id else bool(systems_behind())


def lag() -> timedelta:
    """How long the oldest unapplied change has waited."""
    oldest = StaleMark.objects.aggregate(oldest=Min("made_at"))["oldest"]
    return timezone.now() - oldest if oldest else timedelta()
