"""Events that were played elsewhere, whose games are already stored."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, datetime
from itertools import count, groupby
from types import MappingProxyType
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from events.models import Adjustment, Entry, Event, Pairing, Round
from events.models.event import MAX_ROUNDS
from events.scoring import Ending
from events.services.awards import refresh_places
from games.models import Army, Scenario
from players.models import Player


class ImportedTable(NamedTuple):
    round: int
    played_on: date
    played_at: datetime
    # One player for a bye. It and a forfeit have no game.
    seats: list[tuple[Player, Army | None]]
    game_id: int | None
    scenario: Scenario | None
    # Any other fields of its Pairing, and the `bracket_size` of its round.
    details: Mapping[str, Any] = MappingProxyType({})


def add_imported_tables(event: Event, tables: Sequence[ImportedTable]) -> None:
    """To a finished event that is new or locked, in which these seats are free."""
    entries = {entry.player_id: entry for entry in event.entries.all()}
    new: dict[int, Entry] = {}
    for table in tables:
        first_is_good = table.details.get("first_is_good") if event.good_v_evil else None
        for seat, (player, army) in enumerate(table.seats):
            if player.pk not in entries:
                entry = new.setdefault(player.pk, Entry(event=event, player=player))
                side = "evil_army" if first_is_good == (seat == 1) else "army"
                setattr(entry, side, getattr(entry, side) or army)
    Entry.objects.bulk_create(new.values())
    entries |= new

    in_order = sorted(tables, key=lambda table: table.round)
    for number, group in groupby(in_order, key=lambda table: table.round):
        _add_round(event, number, list(group), entries)
    _fit_to_rounds(event)


def restore_event(
    event: Event,
    *,
    settings: Mapping[str, Any],
    dropped: Collection[Player],
    ringers: Collection[Player],
    adjustments: Iterable[tuple[Player, int, str]],
) -> None:
    """Gives an event that was just made from an export all else that its standings depend on."""
    for name, value in settings.items():
        setattr(event, name, value)
    event.save()
    entries = {entry.player_id: entry for entry in event.entries.all()}
    event.entries.update(status=Entry.Status.ENTERED)
    event.entries.filter(player__in=dropped).update(status=Entry.Status.DROPPED)
    event.entries.filter(player__in=ringers).update(ringer=True, place=None)
    Adjustment.objects.bulk_create(
        Adjustment(entry=entries[player.pk], points=points, reason=reason)
        for player, points, reason in adjustments
    )
    refresh_places(event)


def remove_imported_tables(event: Event, game_ids: Collection[int]) -> None:
    """Takes back what a later `add_imported_tables` added. The games themselves are left."""
    pairings = Pairing.objects.filter(round__event=event)
    added = pairings.filter(game__in=game_ids)
    first = min(added.values_list("round__number", flat=True), default=MAX_ROUNDS + 1)
    added.delete()
    with_games = pairings.exclude(game=None).values("round")
    event.rounds.filter(number__gte=first).exclude(pk__in=with_games).delete()
    event.entries.filter(~_is_seated(pairings)).delete()
    _fit_to_rounds(event)


def _add_round(
    event: Event, number: int, tables: list[ImportedTable], entries: dict[int, Entry]
) -> None:
    first = min(tables, key=lambda table: (table.game_id is None, table.played_at))
    scenarios = {table.scenario for table in tables if table.game_id}
    defaults = {"published": True, "played_on": first.played_on, "played_at": first.played_at}
    defaults["bracket_size"] = first.details.get("bracket_size")
    round, _is_new = Round.objects.get_or_create(
        event=event,
        number=number,
        defaults=defaults | {"scenario": scenarios.pop() if len(scenarios) == 1 else None},
    )
    taken = {
        *round.pairings.values_list("table", flat=True),
        *(t.details.get("table") for t in tables),
    }
    free_tables = (table for table in count(1) if table not in taken)

    def pairing(table: ImportedTable) -> Pairing:
        one, two, *_ = *(entries[player.pk] for player, _army in table.seats), None
        fields = {"ending": Ending.PLAYED if table.game_id else Ending.BYE, **table.details}
        fields.pop("bracket_size", None)
        if two and "table" not in fields:
            fields["table"] = next(free_tables)
        own_scenario = None if table.scenario == round.scenario else table.scenario
        return Pairing(
            round=round,
            entry1=one,
            entry2=two,
            game_id=table.game_id,
            scenario=own_scenario,
            **fields,
        )

    Pairing.objects.bulk_create(map(pairing, tables))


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
