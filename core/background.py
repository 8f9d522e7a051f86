"""Hands work to a Celery worker. Nothing depends on it: the sweep finds whatever is left."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery import Task
from django.conf import settings
from django.db import transaction

logger = logging.getLogger(__name__)

# A broker that hangs holds up this thread, and no request. A process finishes it before it exits.
_publisher = ThreadPoolExecutor(1, "broker")
# Each job waits once, so they cannot pile up.
_waiting: set[tuple[str, tuple[Any, ...]]] = set()


def enqueue_on_commit(task: "Task[Any, Any]", *args: Any) -> None:
    """After the commit. With no broker, the built-in runner looks for the work by itself."""
    job = task.name, args

    def publish() -> None:
        _waiting.discard(job)
        try:
            task.delay(*args)
        except Exception as error:
            logger.warning("Could not reach the broker, so the sweep will do this: %s", error)

    def publish_soon() -> None:
        if job not in _waiting:
            _waiting.add(job)
            _publisher.submit(publish)

    if settings.REDIS_URL:
        transaction.on_commit(publish_soon)
