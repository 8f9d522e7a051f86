"""Does a Celery worker's and beat's jobs, with the same tasks, where there is no broker."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import close_old_connections

from events.tasks import send_posts
from ladder.tasks import sweep, update_stale_ratings, work_on_waiting_imports

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2


def run_forever() -> None:
    # On threads of their own, so that slow mail, a big file or Discord never delays a rating.
    for job, pause in (
        (sweep, settings.SWEEP_SECONDS),
        (work_on_waiting_imports, POLL_SECONDS),
        (send_posts, 1),
    ):
        threading.Thread(target=_repeat, args=[job, pause], daemon=True).start()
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
