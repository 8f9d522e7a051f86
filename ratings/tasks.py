import logging
from datetime import datetime
from functools import partial
from typing import Any

from celery import shared_task
from django.conf import settings
from django.db import transaction

from ratings.models import BEGINNING, StaleMark
from ratings.updating import catch_up

logger = logging.getLogger(__name__)


@shared_task
def update_ratings(system_id: int) -> None:
    """Harmless when there is nothing to do, or when another worker is already doing it."""
    catch_up(system_id)


def mark_stale(system_id: int, since: datetime | None, **signal: Any) -> None:
    StaleMark.objects.create(system_id=system_id, since=since or BEGINNING)
    if settings.REDIS_URL:
        transaction.on_commit(partial(_publish, system_id))


def _publish(system_id: int) -> None:
    try:
        update_ratings.delay(system_id)
    except Exception as error:
        # The game is saved and so is its mark; nothing here may fail the request.
        logger.warning("Could not reach the broker, so the sweep will rate this: %s", error)
