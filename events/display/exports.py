"""Events as files for other programs."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from urllib.parse import urlsplit

import icalendar
from django.utils import timezone

from core.links import site_link
from events.display.standings import standing_rows
from events.models import Event
from events.queries import without_lists
from players.models import SiteSettings


def calendar(events: Iterable[Event]) -> bytes:
    feed = icalendar.Calendar(prodid="-//Escalade//Events//EN", version="2.0")
    for event in events:
        link, entry = site_link(event.get_absolute_url()), icalendar.Event()
        entry.add("uid", f"event-{event.pk}@{urlsplit(link).hostname}")
        entry.add("dtstamp", timezone.now())
        entry.add("dtstart", event.starts_on)
        # A calendar's last day is the one after.
        entry.add("dtend", event.ends_on + timedelta(days=1))
        entry.add("summary", event.name)
        entry.add("location", event.venue)
        entry.add("description", f"{event.system.name}\n{link}")
        entry.add("url", link)
        feed.add_component(entry)
    if not feed.subcomponents:
        # RFC 5545 needs at least one component, and this is one that no calendar shows.
        feed.add_component(icalendar.Timezone.from_tzid("UTC"))
    return bytes(feed.to_ical())


def entries_sheet(event: Event) -> Iterator[list[str | float]]:
    """For its organizers. It has no addresses, and no list's text."""
    yield [
        *("player", "status", "account", "clubs", "army", "paid", "checked_in", "list"),
        *("ringer", "group", "fixed_table", "entered_on"),
    ]
    zone, lacking = SiteSettings.load().zone, set(without_lists(event).values_list("pk", flat=True))
    entries = event.entries.select_related("player", "army", "evil_army").order_by(
        "queued_at", "id"
    )
    for entry in entries.prefetch_related("lists", "player__memberships__club"):
        approvals = [it.approved for it in entry.lists.all()]
        list_state = "approved" if all(approvals) else "handed in"
        yield [
            entry.player.name,
            entry.status,
            _yes_or_no(entry.player.user_id),
            " / ".join(club.name for club in entry.player.clubs),
            " / ".join(army.name for army in entry.armies),
            *map(_yes_or_no, (entry.paid, entry.checked_in)),
            list_state if approvals and entry.pk not in lacking else "",
            _yes_or_no(entry.ringer),
            entry.group,
            entry.fixed_table or "",
            timezone.localdate(entry.queued_at, zone).isoformat(),
        ]


def _yes_or_no(value: object) -> str:
    return "yes" if value else "no"


def standings_sheet(event: Event) -> Iterator[list[str | float]]:
    yield [
        *("rank", "player", "army", "points", "wins", "draws", "losses"),
        *event.tiebreakers_in_use,
        *("rating", "rating_change", "performance"),
    ]
    for row in standing_rows(event) if event.has_started else []:
        figures = (round(float(figure.value), 4) for figure in row.tiebreakers)
        yield [
            row.line.place or "",
            row.entry.player.name,
            " / ".join(army.name for army in row.entry.armies),
            row.line.points,
            *(row.line.wins, row.line.draws, row.line.losses),
            *(int(figure) if figure.is_integer() else figure for figure in figures),
            row.rating.value,
            *("" if number is None else number for number in (row.change, row.performance)),
        ]
