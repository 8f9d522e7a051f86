"""The background tasks that update ratings and try settings, and marking ratings as stale."""

from datetime import datetime
from typing import Any

from celery import shared_task

from core.background import enqueue_on_commit
from ratings.ledger.updating import catch_up
from ratings.models import BEGINNING, StaleMark
from ratings.trial_runs import work_through_runs


@shared_task
def update_ratings(system_id: int) -> None:
    """Harmless when there is nothing to do, or when another worker is already doing it."""
    catch_up(system_id)


@shared_task
def run_trials() -> None:
    """Harmless when no trial of settings is waiting, or when another worker has it."""
    work_through_runs()


def mark_stale(system_id: int, since: datetime | None, **signal: Any) -> None:
    StaleMark.objects.create(system_id=system_id, since=since or BEGINNING)
    enqueue_on_commit(update_ratings, system_id)
