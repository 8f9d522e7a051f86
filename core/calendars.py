"""Writes an iCalendar file."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

import icalendar
from django.utils import timezone

from core.links import site_link


class CalendarItem(NamedTuple):
    # Stays the same when it moves, so that a calendar moves it too.
    key: str
    title: str
    path: str
    # Both are moments, or both are days.
    start: date
    end: date
    place: str = ""
    note: str = ""


def calendar_of(items: Iterable[CalendarItem]) -> bytes:
    feed = icalendar.Calendar(prodid="-//Escalade//Events//EN", version="2.0")
    for item in items:
        link, entry = site_link(item.path), icalendar.Event()
        entry.add("uid", f"{item.key}@{urlsplit(link).hostname}")
        entry.add("dtstamp", timezone.now())
        entry.add("dtstart", item.start)
        # A calendar's last day is the one after.
        entry.add("dtend", item.end + timedelta(days=not isinstance(item.end, datetime)))
        entry.add("summary", item.title)
        entry.add("location", item.place)
        entry.add("description", f"{item.note}\n{link}".strip())
        entry.add("url", link)
        feed.add_component(entry)
    if not feed.subcomponents:
        # RFC 5545 needs at least one component, and this is one that no calendar shows.
        feed.add_component(icalendar.Timezone.from_tzid("UTC"))
    return bytes(feed.to_ical())
