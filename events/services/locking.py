"""Every change to an event takes its lock first, so its rules can be checked without races."""

from collections.abc import Iterable
from typing import TypeVar

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from core.prepared import prepared
from events.models import Event
from players.models import Player

_Row = TypeVar("_Row", bound=Model)


def lock_event(event: Event) -> Event:
    return unless_removed(_locked(event.pk).first())


def share_event_lock(event: Event) -> Event:
    """For a change to one table, whose row the caller then locks.

    A hall's tables can then settle side by side, and anything else waits for them as usual.
    """
    if connection.vendor == "postgresql":
        # The ORM has no shared lock. SQLite needs none, since it has one writer.
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM events_event WHERE id = %s FOR SHARE", [event.pk])
    return unless_removed(_unlocked(event.pk).first())


@prepared
def _unlocked(event_id: int) -> QuerySet[Event]:
    return Event.objects.filter(pk=event_id)


@prepared
def _locked(event_id: int) -> QuerySet[Event]:
    return Event.objects.select_for_update(no_key=True).filter(pk=event_id)


def lock_as_organizer(event: Event, actor: Player) -> Event:
    event = lock_event(event)
    require_event_organizer(event, actor)
    return event


def require_event_organizer(event: Event, actor: Player) -> None:
    if not event.is_run_by(actor):
        raise PermissionDenied(_("Only this event's organizers can do that."))


def require_unfinished(event: Event) -> None:
    if event.is_finished:
        raise ValidationError(_("This event is finished. An organizer can reopen it."))


def reread(rows: QuerySet[_Row], row: _Row) -> _Row:
    """Rereads, under the lock, what a page may have shown a while ago."""
    return unless_removed(rows.filter(pk=row.pk).first())


def unless_removed(fresh: _Row | None) -> _Row:
    if fresh is None:
        raise ValidationError(_("That has been removed since you opened the page."))
    return fresh


def some_of(things: Iterable[object]) -> str:
    """The first few, for a message."""
    names = [str(thing) for thing in things]
    listed = ", ".join(names[:8])
    more = len(names) - 8
    return (
        _("%(names)s and %(more)d more") % {"names": listed, "more": more} if more > 0 else listed
    )
