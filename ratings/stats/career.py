"""One player's history in each system."""

from dataclasses import dataclass
from datetime import date

from django.db.models import F, QuerySet

from core.prepared import prepared
from games.models import GameSystem
from players.models import Player
from ratings.models import LedgerLine, Standing
from ratings.stats.board import Board, Place
from ratings.stats.chart import Chart, rating_chart
from ratings.stats.current import Rating, standings_with_systems


@dataclass(frozen=True)
class SystemStanding:
    standing: Standing
    rating: Rating
    # None while they are inactive.
    place: Place | None


@dataclass(frozen=True)
class Career:
    chart: Chart
    peak: Rating
    # None if they have never been above their starting rating.
    peak_on: date | None


def standings_of(player: Player) -> list[SystemStanding]:
    """Their most played system first."""
    return [_with_place(standing, player) for standing in standings_with_systems({player.pk})]


def _with_place(standing: Standing, player: Player) -> SystemStanding:
    standing.player = player
    (place,) = Board(standing.pool.system).places([standing])
    return SystemStanding(standing, place.rating, None if place.inactive else place)


def career(player: Player, system: GameSystem) -> Career | None:
    start, history = system.start_rating, _history(player, system)
    if not history:
        return None
    ratings = [start, *(rating for _day, rating in history)]
    games_at_peak = ratings.index(max(ratings))
    return Career(
        chart=rating_chart(start, history),
        peak=Rating(max(ratings), games_at_peak, system),
        peak_on=history[games_at_peak - 1][0] if games_at_peak else None,
    )


def curves(players: list[Player], system: GameSystem) -> tuple[list[Player], Chart | None]:
    """Those of the players who have a rating, and one chart of them all."""
    histories = {player: history for player in players if (history := _history(player, system))}
    chart = rating_chart(system.start_rating, *histories.values()) if histories else None
    return list(histories), chart


def _history(player: Player, system: GameSystem) -> list[tuple[date, int]]:
    return list(_ratings_by_day(player, system))


@prepared
def _ratings_by_day(player: Player, system: GameSystem) -> QuerySet[LedgerLine, tuple[date, int]]:
    lines = LedgerLine.objects.of_player(player, system)
    return lines.values_list("played_on", F("rating") + F("change"))
