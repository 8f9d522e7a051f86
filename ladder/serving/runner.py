"""Does a Celery worker's and beat's jobs, with the same tasks, where there is no broker."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import close_old_connections

from ladder.tasks import sweep, update_stale_ratings

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2


def run_forever() -> None:
    # On a thread of its own, so that a slow mail server never delays a rating.
    threading.Thread(target=_repeat, args=[sweep, settings.SWEEP_SECONDS], daemon=True).start()
    _repeat(update_stale_ratings, POLL_SECONDS)


def _repeat(job: Callable[[], None], pause: float) -> None:
    while True:
        try:
            job()
        except Exception:
            logger.exception("A background job failed, and will be tried again")
            time.sleep(5)
        close_old_connections()
        time.sleep(pause)
