"""The days on which a repeating night falls."""

from collections.abc import Iterator
from datetime import date, timedelta
from enum import StrEnum

_WEEK = timedelta(weeks=1)


class Repeat(StrEnum):
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    MONTHLY = "monthly"


def days_between(start: date, end: date, *, first: date, repeat: str) -> Iterator[date]:
    """Of a night that began on `first`. Both ends are included."""
    day = max(first, start + timedelta((first - start).days % 7))
    while day <= end:
        if _falls_on(day, first, repeat):
            yield day
        day += _WEEK


def week_of_month(day: date) -> int:
    """1 for a month's first Tuesday, say. A fifth stands for the last, which every month has."""
    return (day.day + 6) // 7


def _falls_on(day: date, first: date, repeat: str) -> bool:
    if repeat == Repeat.MONTHLY and week_of_month(first) == 5:
        return (day + _WEEK).month != day.month
    if repeat == Repeat.MONTHLY:
        return week_of_month(day) == week_of_month(first)
    return repeat == Repeat.WEEKLY or (day - first).days % 14 == 0
