"""The events that the list of events shows."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Count, Q

from events.models import Event
from events.models.event import EventQuerySet
from events.queries import in_the_field
from players.models import Player

State = Event.State
# Both are built once, which takes longer than running them. An event has some forty columns.
_ROWS = Event.objects.select_related("system").only(
    *("name", "slug", "state", "ranked", "starts_on", "ends_on", "venue", "capacity"),
    *("system__name", "system__short_name"),
)
_FIELD_SIZES = in_the_field().values_list("event").annotate(Count("pk"))


def open_events(viewer: Player | None, today: date) -> list[Event]:
    """Those running or to come, and the drafts that the viewer runs. Soonest first."""
    events = _ROWS.exclude(_is_past(today)).visible_to(viewer)
    return list(events.order_by("starts_on", "id"))


def past_events(today: date) -> EventQuerySet:
    """Latest first."""
    return _ROWS.filter(_is_past(today)).order_by("-starts_on", "-id")


def count_players(events: Iterable[Event]) -> None:
    """Gives each `players`, as `with_counts` would, in one query for all the lists of a page."""
    by_id = {event.pk: event for event in events}
    sizes = dict(_FIELD_SIZES.filter(event__in=by_id))
    for pk, event in by_id.items():
        event.players = sizes.get(pk, 0)  # type: ignore[attr-defined]


def _is_past(today: date) -> Q:
    """One that was never started is past after its day."""
    return Q(state=State.FINISHED) | Q(state=State.COMING, ends_on__lt=today)
