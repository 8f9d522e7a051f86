"""Does a Celery worker's and beat's jobs, with the same tasks, where there is no broker."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import close_old_connections, connection

from imports.tasks import work_on_import
from ladder.tasks import Job, sweep, waiting_jobs

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2
MAX_THREADS = 12


def run_forever() -> None:
    threading.Thread(target=_repeat, args=[sweep, settings.SWEEP_SECONDS], daemon=True).start()
    _repeat(partial(_start_waiting_jobs, set()), POLL_SECONDS)


def _start_waiting_jobs(running: set[Job]) -> None:
    """Each on a thread, so that a rebuild, a big file or a mail server delays nothing else."""

    def run(job: Job) -> None:
        task, args = job
        _attempt(partial(task, *args))
        connection.close()
        running.discard(job)

    for job in waiting_jobs():
        # Imports queue: only one can write at a time, and each may hold a large file.
        is_queued = job[0] == work_on_import and work_on_import in dict(running.copy())
        if job not in running and not is_queued and len(running) < MAX_THREADS:
            running.add(job)
            threading.Thread(target=run, args=[job], daemon=True).start()


def _repeat(work: Callable[[], None], pause: float) -> None:
    while True:
        _attempt(work)
        close_old_connections()
        time.sleep(pause)


def _attempt(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:
        logger.exception("A background job failed, and will be tried again")
        time.sleep(5)
