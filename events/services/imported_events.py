"""Events that were played elsewhere, whose games are already stored."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from itertools import count, groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from events.models import Entry, Event, Pairing, Round
from events.scoring import Ending
from events.services.awards import refresh_places
from games.models import Army, Scenario
from players.models import Player


class ImportedTable(NamedTuple):
    round: int
    played_on: date
    played_at: datetime
    # One player, and no game, for a bye.
    seats: list[tuple[Player, Army | None]]
    game_id: int | None
    scenario: Scenario | None


def add_imported_tables(event: Event, tables: Sequence[ImportedTable]) -> None:
    """To a finished event that is new or locked, in which these seats are free."""
    entries = {entry.player_id: entry for entry in event.entries.all()}
    new: dict[int, Entry] = {}
    for player, army in (seat for table in tables for seat in table.seats):
        if player.pk not in entries:
            entry = new.setdefault(player.pk, Entry(event=event, player=player))
            entry.army = entry.army or army
    Entry.objects.bulk_create(new.values())
    entries |= new

    in_order = sorted(tables, key=lambda table: table.round)
    for number, group in groupby(in_order, key=lambda table: table.round):
        _add_round(event, number, list(group), entries)
    _fit_to_rounds(event)


def remove_imported_tables(event: Event, game_ids: Collection[int]) -> None:
    """Takes back what a later `add_past_tables` added. The games themselves are left."""
    pairings = Pairing.objects.filter(round__event=event)
    pairings.filter(game__in=game_ids).delete()
    event.rounds.exclude(pk__in=pairings.exclude(entry2=None).values("round")).delete()
    event.entries.filter(~_is_seated(pairings)).delete()
    _fit_to_rounds(event)


def _add_round(
    event: Event, number: int, tables: list[ImportedTable], entries: dict[int, Entry]
) -> None:
    first = min(tables, key=lambda table: (table.game_id is None, table.played_at))
    scenarios = {table.scenario for table in tables if table.game_id}
    defaults = {"published": True, "played_on": first.played_on, "played_at": first.played_at}
    round, _is_new = Round.objects.get_or_create(
        event=event,
        number=number,
        defaults=defaults | {"scenario": scenarios.pop() if len(scenarios) == 1 else None},
    )
    taken = set(round.pairings.values_list("table", flat=True))
    free_tables = (table for table in count(1) if table not in taken)
    Pairing.objects.bulk_create(
        Pairing(
            round=round,
            table=next(free_tables) if table.game_id else None,
            entry1=entries[table.seats[0][0].pk],
            entry2=entries[table.seats[1][0].pk] if table.game_id else None,
            ending=Ending.PLAYED if table.game_id else Ending.BYE,
            game_id=table.game_id,
            scenario=None if table.scenario == round.scenario else table.scenario,
        )
        for table in tables
    )


def _fit_to_rounds(event: Event) -> None:
    if last := event.rounds.last():
        event.planned_rounds = last.number
        event.ends_on = max(event.ends_on, last.played_on)
        event.save()
        event.entries.update(status=Entry.Status.ENTERED)
        event.entries.filter(~_is_seated(last.pairings.all())).update(status=Entry.Status.DROPPED)
    refresh_places(event)


def _is_seated(pairings: QuerySet[Pairing]) -> Exists:
    return Exists(pairings.filter(Q(entry1=OuterRef("pk")) | Q(entry2=OuterRef("pk"))))
