"""A hash of all that a live page shows. The page polls for it, and redraws when it changes.

A player's covers their own table alone, so one result does not redraw every phone in the hall.
Take the ETag before reading what the page shows, or a change in between would be missed.
"""

import hashlib
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Max, Sum

from events.models import ArmyList, Entry, Event, Pairing, Report
from events.services.registration import may_check_in

SHOWN_ANNOUNCEMENTS = 3
MIN_POLL_SECONDS = 4
# A bigger hall polls more slowly, so that a laptop can still serve it.
MAX_POLLS_PER_SECOND = 48
_ROUND = ("pk", "scenario", "clock_ends_at", "clock_paused_with")
_TABLE = (
    *("entry1", "entry2", "table", "scenario", "ending", "forfeited1", "forfeited2"),
    *("first_won_decider", "game", "game__revision"),
)
_SEATED = [f"entry{seat}__{part}" for seat in "12" for part in ("status", "army", "evil_army")]


def entries_etag(entries: Iterable[Entry]) -> str:
    return _digest([_seat(entry) for entry in entries])


def poll_seconds(events: Iterable[Event]) -> int:
    phones = Entry.objects.filter(event__in=list(events)).count()
    return max(MIN_POLL_SECONDS, round(phones / MAX_POLLS_PER_SECOND))


def event_etag(event: Event) -> str:
    """For the projector and the organizer, who follow every table."""
    round, tables = _latest_round(event), Pairing.objects.published().filter(round__event=event)
    latest = list(tables.filter(round=round[0]).values_list(*_TABLE)) if round else []
    earlier = tables.values_list("ending", "forfeited1", "forfeited2").order_by(
        "ending", "forfeited1", "forfeited2"
    )
    results = list(earlier.annotate(Sum("pk"), Sum("game__revision")))
    entries = list(event.entries.values_list("pk", "status", "checked_in", "place"))
    reports = Report.objects.filter(pairing__round__event=event).aggregate(Count("pk"), Max("pk"))
    return _digest([_news(event), round, latest, results, entries, reports])


def _seat(entry: Entry) -> list[object]:
    event, round = entry.event, _latest_round(entry.event)
    shown: list[object] = [
        entry.pk,
        entry.status,
        entry.place,
        may_check_in(entry),
        _news(event),
        round,
    ]
    tables = Pairing.objects.filter(round=round[0]).of(entry) if round else Pairing.objects.none()
    rows = list(tables.values_list(*_TABLE, *_SEATED, "reports").order_by("reports"))
    if event.takes_lists:
        lists = ArmyList.objects.filter(entry__in=[entry.pk, *(rows[0][:2] if rows else ())])
        shown += [event.lists_are_open, event.lists_are_public]
        shown += lists.order_by("pk").values_list("handed_in_at", "approved")
    return [*shown, entry.checked_in, *rows]


def _latest_round(event: Event) -> tuple[Any, ...] | None:
    return event.rounds.filter(published=True).values_list(*_ROUND).last()


def _news(event: Event) -> list[object]:
    return [event.state, *event.announcements.current().values_list("pk")[:SHOWN_ANNOUNCEMENTS]]


def _digest(shown: object) -> str:
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
