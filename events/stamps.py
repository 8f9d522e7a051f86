"""A short mark of all that a live page shows. The page polls for it, and redraws when it changes.

A player's covers their own table alone, so one result does not redraw every phone in the hall.
Take a stamp before reading what the page shows, or a change in between would be missed.
"""

import hashlib
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, F, Max, Q, Sum

from events.models import ArmyList, Entry, Event, Pairing, Report

SHOWN_ANNOUNCEMENTS = 3
_ROUND = ("pk", "scenario", "clock_ends_at", "clock_paused_with")
_TABLE = ("pk", "table", "entry1", "entry2", "scenario", "ending", "forfeited1", "forfeited2")


def seats_stamp(entries: Iterable[Entry]) -> str:
    return _digest([_seat(entry) for entry in entries])


def event_stamp(event: Event) -> str:
    """For the projector and the organizer, who follow every table."""
    tables = (
        Pairing.objects.published()
        .filter(round__event=event)
        .aggregate(
            Count("pk"),
            Count("first_won_decider"),
            Sum("game__revision"),
            Max("game"),
            settled=Count("pk", filter=~Q(ending="")),
            seating=Sum(F("table") * F("entry1")),
        )
    )
    entries = event.entries.aggregate(
        Count("pk"),
        entered=Count("pk", filter=Q(status=Entry.Status.ENTERED)),
        here=Count("pk", filter=Q(checked_in=True)),
    )
    reports = Report.objects.filter(pairing__round__event=event).aggregate(Count("pk"), Max("pk"))
    return _digest([_news(event), _latest_round(event), tables, entries, reports])


def _seat(entry: Entry) -> list[object]:
    event, round = entry.event, _latest_round(entry.event)
    shown: list[object] = [entry.pk, entry.status, entry.checked_in, _news(event), round]
    tables = Pairing.objects.filter(round=round[0]).of(entry) if round else Pairing.objects.none()
    rows = list(tables.values_list(*_TABLE, "game__revision", "reports").order_by("reports"))
    if event.takes_lists:
        lists = ArmyList.objects.filter(entry__in=[entry.pk, *(rows[0][2:4] if rows else ())])
        shown += [event.lists_are_open, event.lists_are_public]
        shown += lists.order_by("pk").values_list("handed_in_at", "approved")
    return shown + rows


def _latest_round(event: Event) -> tuple[Any, ...] | None:
    return event.rounds.filter(published=True).values_list(*_ROUND).last()


def _news(event: Event) -> list[object]:
    return [
        event.state,
        event.round_minutes,
        *event.announcements.values_list("pk")[:SHOWN_ANNOUNCEMENTS],
    ]


def _digest(shown: object) -> str:
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
