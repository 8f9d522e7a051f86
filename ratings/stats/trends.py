"""A system's players taken together: the spread of ratings, and who is on the rise."""

from calendar import monthrange
from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Max, Sum

from games.models import GameSystem
from players.models import Club, Player
from ratings.models import LedgerLine
from ratings.stats.board import Board
from ratings.stats.current import Rating

MAX_BARS = 16


@dataclass(frozen=True)
class Bar:
    low: int
    high: int
    players: int
    is_mine: bool
    # In percent of the plot.
    x: float
    width: float
    height: float

    @property
    def y(self) -> float:
        return 100 - self.height


@dataclass(frozen=True)
class Distribution:
    bars: list[Bar]
    tallest: int
    # The share of the others whom the reader is rated above.
    above: float | None


def distribution(system: GameSystem, mine: Rating | None) -> Distribution | None:
    """Of the active players."""
    standings = Board(system).standings().order_by()
    counts = dict(standings.values_list("rating").annotate(players=Count("id")))
    if not counts:
        return None
    ratings = [*counts, *([mine.value] if mine else [])]
    steps = (base * 10**power for power in range(1, 9) for base in (2.5, 5, 10))
    step = next(int(s) for s in steps if max(ratings) // s - min(ratings) // s < MAX_BARS)
    bands: Counter[int] = Counter()
    for rating, players in counts.items():
        bands[rating // step] += players
    span, tallest = range(min(ratings) // step, max(ratings) // step + 1), max(bands.values())
    width = 100 / len(span)
    bars = [
        Bar(
            low=band * step,
            high=band * step + step - 1,
            players=bands[band],
            is_mine=mine is not None and mine.value // step == band,
            x=at * width,
            width=width,
            height=100 * bands[band] / tallest,
        )
        for at, band in enumerate(span)
    ]
    if mine is None:
        return Distribution(bars, tallest, None)
    others = max(1, bands.total() - (mine.value in counts))
    lower = sum(players for rating, players in counts.items() if rating < mine.value)
    return Distribution(bars, tallest, lower / others)


@dataclass(frozen=True)
class Climber:
    player: Player
    gain: int
    games: int
    # At the period's end.
    rating: Rating


def climbers(system: GameSystem, month: date) -> list[Climber]:
    days = month.replace(day=1), month.replace(day=monthrange(month.year, month.month)[1])
    return climbers_between(system, days)


def climbers_between(
    system: GameSystem, days: tuple[date, date], *, club: Club | None = None
) -> list[Climber]:
    lines = LedgerLine.objects.current().filter(pool_id=system.pk, played_on__range=days)
    if club:
        lines = lines.filter(player__in=club.memberships.accepted().values("player"))
    totals = lines.values("player").annotate(gain=Sum("change"), played=Count("id"), last=Max("id"))
    top = list(totals.filter(gain__gt=0).order_by("-gain", "played", "player")[:10])
    last = LedgerLine.objects.select_related("player").in_bulk([row["last"] for row in top])
    return [
        Climber(
            line.player,
            row["gain"],
            row["played"],
            Rating.after(line, system),
        )
        for row in top
        if (line := last.get(row["last"]))
    ]
