"""Lets the sweep do something once, however often it finds that due."""

from collections.abc import Callable
from datetime import date, time, timedelta

from django.db import transaction
from django.utils import timezone

from notifications.models import Occasion
from players.models import SiteSettings

# In the site's time zone. Nothing that the clock brings is sent earlier in the day.
MORNING = time(9)


def is_done(key: str) -> bool:
    return Occasion.objects.filter(key=key).exists()


def do_once(key: str, work: Callable[[], None]) -> None:
    if not is_done(key):
        with transaction.atomic():
            if Occasion.objects.get_or_create(key=key)[1]:
                work()


def today_from_morning() -> date | None:
    now = timezone.localtime(timezone=SiteSettings.load().zone)
    return now.date() if now.time() >= MORNING else None


def week_just_ended() -> tuple[date, date] | None:
    """Its Monday and Sunday. It is news on Monday, and on Tuesday for a site that was off."""
    today = today_from_morning()
    if today is None or today.weekday() > 1:
        return None
    monday = today - timedelta(days=today.weekday() + 7)
    return monday, monday + timedelta(days=6)
