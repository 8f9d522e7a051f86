"""Marks a system's ratings as stale, and the background task that updates them."""

from datetime import datetime
from typing import Any

from celery import shared_task

from core.background import enqueue_on_commit
from ratings.ledger.updating import catch_up
from ratings.models import BEGINNING, StaleMark


@shared_task
def update_ratings(system_id: int) -> None:
    """Harmless when there is nothing to do, or when another worker is already doing it."""
    catch_up(system_id)


def mark_stale(system_id: int, since: datetime | None, **signal: Any) -> None:
    StaleMark.objects.create(system_id=system_id, since=since or BEGINNING)
    enqueue_on_commit(update_ratings, system_id)
