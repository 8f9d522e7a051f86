"""The army leaderboard, and what armies were worth at a moment."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, Max, OuterRef, Q, Subquery

from core.names import search_key
from core.ranks import shared_ranks
from games.models import Army, GameSystem
from ratings.models import ArmyLine, ArmyStanding
from ratings.stats.current import Rating
from ratings.stats.tally import Tally


@dataclass(frozen=True)
class ArmyPlace:
    rank: int
    army: Army
    rating: Rating
    edge: float
    tally: Tally
    # Of all the armies fielded, whatever their side.
    share: float


_Figures = dict[int, tuple[Rating, float, Tally]]


def army_board(
    system: GameSystem, *, side: str = "", since: date | None = None, until: date | None = None
) -> list[ArmyPlace]:
    """Between dates, the record is that of those days, and Elo and edge are as at their end."""
    figures = _between(system, since, until) if since or until else _today(system)
    fielded = sum(tally.games for _rating, _edge, tally in figures.values())
    armies = [a for a in system.armies.all() if a.pk in figures and side in ("", a.side)]
    armies.sort(
        key=lambda a: (-figures[a.pk][0].value, -figures[a.pk][2].games, search_key(a.name))
    )
    ranks = shared_ranks(figures[army.pk][0].value for army in armies)
    return [
        ArmyPlace(rank, army, *figures[army.pk], share=figures[army.pk][2].games / fielded)
        for army, rank in zip(armies, ranks, strict=True)
    ]


def _today(system: GameSystem) -> _Figures:
    return {
        row.army_id: (
            Rating(row.rating, row.games, system),
            row.edge,
            Tally(row.games, row.wins, row.draws),
        )
        for row in ArmyStanding.objects.of(system.pk)
    }


def _between(system: GameSystem, since: date | None, until: date | None) -> _Figures:
    lines = ArmyLine.objects.current().filter(pool_id=system.pk)
    period = lines.filter(played_on__range=(since or date.min, until or date.max))
    totals = period.values_list("army_id").annotate(
        # A replay writes in playing order, so the highest id is the latest line.
        last=Max("id"),
        played=Count("id"),
        won=Count("id", filter=Q(score=1)),
        drawn=Count("id", filter=Q(score=0.5)),
    )
    by_line = {last: Tally(*counts) for _army, last, *counts in totals}
    return {
        line.army_id: (
            Rating.after(line, system),
            line.edge_after,
            by_line[line.pk],
        )
        for line in ArmyLine.objects.filter(pk__in=by_line)
    }


class ArmyEdges:
    """Some armies' edges, now or before a moment, if the system adjusts ratings for them."""

    def __init__(
        self, system: GameSystem, armies: Iterable[Army | None], *, before: datetime | None = None
    ) -> None:
        self._by_army: dict[int, float | None] = {}
        if system.army_adjusted:
            lines = ArmyLine.objects.current().filter(army=OuterRef("pk"))
            lines = lines.filter(played_at__lt=before) if before else lines
            latest = lines.order_by("-played_at", "-game_id").values("edge_after")[:1]
            rows = system.armies.filter(pk__in={army.pk for army in armies if army})
            self._by_army = dict(rows.values_list("pk", Subquery(latest)))

    def between(self, one: Army | None, two: Army | None) -> tuple[float, float] | None:
        """None where a game between them would not be adjusted."""
        if not (one and two) or one == two or not {one.pk, two.pk} <= self._by_army.keys():
            return None
        return self._by_army[one.pk] or 0.0, self._by_army[two.pk] or 0.0
