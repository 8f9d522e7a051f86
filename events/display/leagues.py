"""A league's table, worked out from its finished events' places on each request."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.spreadsheets import CsvRows
from events.league_table import LeagueScore, LeagueTotal, Placing, league_table
from events.models import Entry, Event, League
from players.models import Player


@dataclass(frozen=True)
class LeagueRow:
    rank: int
    player: Player
    points: float
    counting: list[tuple[Event, LeagueScore]]
    dropped: list[tuple[Event, LeagueScore]]


def totals_of(league: League) -> list[LeagueTotal]:
    legs = league.legs.filter(event__starts_on__range=(league.starts_on, league.ends_on))
    tops = dict(legs.values_list("event", "top"))
    # Only a finished event has places.
    placed = Entry.objects.filter(event__in=tops, place__isnull=False)
    rows = placed.order_by("player__search_name", "player", "event")
    placings = (Placing(*row) for row in rows.values_list("event", "player", "place"))  # type: ignore[arg-type]
    return league_table(placings, tops, league.best_of)


def league_rows(league: League, totals: Sequence[LeagueTotal]) -> list[LeagueRow]:
    players = Player.objects.in_bulk([total.player for total in totals])
    events = Event.objects.filter(legs__league=league).in_bulk()
    return [
        LeagueRow(
            total.rank,
            players[total.player],
            float(total.points),
            [(events[score.event], score) for score in total.counting],
            [(events[score.event], score) for score in total.dropped],
        )
        for total in totals
    ]


def league_sheet(league: League) -> CsvRows:
    events = [leg.event for leg in league.legs.select_related("event")]
    yield "rank", "player", "points", *(event.name for event in events)
    for row in league_rows(league, totals_of(league)):
        points = {
            event: round(float(score.points), 2) for event, score in row.counting + row.dropped
        }
        yield row.rank, row.player.name, round(row.points, 2), *map(points.get, events)
