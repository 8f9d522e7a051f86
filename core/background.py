"""Hands work to a Celery worker. Nothing depends on it: the sweep finds whatever is left."""

import logging
from typing import Any

from celery import Task
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)


def enqueue_on_commit(task: "Task[Any, Any]", *args: Any) -> None:
    """After the commit. With no broker, the built-in runner looks for the work by itself."""

    def publish() -> None:
        try:
            task.delay(*args)
        except Exception as error:
            # The work is saved; nothing here may fail the request.
            logger.warning("Could not reach the broker, so the sweep will do this: %s", error)

    if settings.REDIS_URL:
        transaction.on_commit(publish)
