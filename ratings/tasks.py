"""The background tasks that update ratings and try settings, and marking ratings as stale."""

import time
from datetime import datetime
from typing import Any

from celery import shared_task

from core.background import enqueue_on_commit
from games.models import Game
from ratings.ledger.updating import catch_up
from ratings.models import BEGINNING, StaleMark
from ratings.trial_runs import work_through_runs

# A round's games share a moment, so each result replays all that came in before it. After a round
# of more games than this, the task rests, and its next replay takes several results at once.
LARGE_ROUND, REST_SECONDS = 32, 1


@shared_task
def update_ratings(system_id: int) -> None:
    """Harmless when there is nothing to do, or when another worker is already doing it."""
    moments = StaleMark.objects.filter(system_id=system_id).values("since")
    of_round = Game.with_unpublished.filter(system_id=system_id, played_at__in=moments)
    is_large_round = of_round[LARGE_ROUND:].exists()
    catch_up(system_id)
    if is_large_round:
        time.sleep(REST_SECONDS)


@shared_task
def run_trials() -> None:
    """Harmless when no trial of settings is waiting, or when another worker has it."""
    work_through_runs()


def mark_stale(system_id: int, since: datetime | None, **signal: Any) -> None:
    StaleMark.objects.create(system_id=system_id, since=since or BEGINNING)
    enqueue_on_commit(update_ratings, system_id)
