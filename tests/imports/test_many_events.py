"""A file with many events, which are stored together."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from events.models import Entry, Event, Pairing
from events.services.awards import refresh_places
from imports.services import importing

pytestmark = pytest.mark.both_databases

HEADER = "date,event,round,player1,player2,score1,score2,army1"


def rounds_of(name, day):
    first = [f"{day},{name},1,Ann,Bob,12,2,Elves", f"{day},{name},1,Cat,Dan,5,5,Orcs"]
    return first, [f"{day},{name},2,Cat,Ann,9,8,", f"{day},{name},2,Bob,BYE,,,"]


def events_in(year, count):
    events = (rounds_of(f"Open {year} {n}", f"{year}-03-{n + 1:02}") for n in range(count))
    return [row for first, second in events for row in first + second]


def stored(name):
    entries = Entry.objects.filter(event__name=name).order_by("pk")
    tables = Pairing.objects.filter(round__event__name=name).order_by("pk")
    return (
        list(Event.objects.filter(name=name).values_list("planned_rounds", "state")),
        list(entries.values_list("player", "status", "army", "place")),
        list(tables.values_list("round__number", "table", "entry1__player", "game__score1")),
    )


def test_an_event_stored_whole_is_as_one_that_came_a_round_at_a_time(load):
    first, second = rounds_of("Whole", "2025-03-01")
    load(HEADER, *first, *second, *events_in(2024, 2))
    for rows in rounds_of("Pieces", "2025-04-01"):
        load(HEADER, *rows)
    whole = stored("Whole")
    assert whole == stored("Pieces")
    assert [(status, place) for _player, status, _army, place in whole[1]] == [
        *(("entered", 2), ("entered", 3), ("entered", 1), ("dropped", 4))
    ]
    refresh_places(Event.objects.get(name="Whole"))
    assert whole == stored("Whole")


def test_more_events_take_no_more_queries(load):
    load(HEADER, *events_in(2022, 1))
    counts = []
    for year, count in ((2023, 2), (2024, 20)):
        with CaptureQueriesContext(connection) as queries:
            load(HEADER, *events_in(year, count))
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert Event.objects.count() == 23


def test_progress_moves_while_events_are_written(load, monkeypatch):
    told, write = [], importing._write
    monkeypatch.setattr(importing, "TABLES_AT_ONCE", 3)
    monkeypatch.setattr(importing, "_write", lambda *args: write(*args[:-1], told.append))
    load(HEADER, *events_in(2024, 4))
    assert told == [0.5, 0.625, 0.75, 0.875, 1, 1]
