"""Every change to an event takes its lock first, so its rules can be checked without races."""

from collections.abc import Iterable
from typing import TypeVar

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from events.models import Event
from players.models import Player

_Row = TypeVar("_Row", bound=Model)


def lock_event(event: Event) -> Event:
    return reread(Event.objects.select_for_update(no_key=True), event)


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
    fresh = rows.filter(pk=row.pk).first()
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
