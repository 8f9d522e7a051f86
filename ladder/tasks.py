from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from events.models import Post
from events.tasks import send_posts
from games.notices import send_due_notices
from games.services.confirming import confirm_silent_games, refer_unanswerable_games
from imports.batches import discard_abandoned_batches
from imports.tasks import work_on_import
from imports.uploading import forget_old_files
from imports.working import give_up_on_stalled_imports, waiting_imports
from ladder.api.idempotency import forget_old_keys
from players.background import soon
from ratings.tasks import update_ratings
from ratings.updating import systems_with_work


def update_stale_ratings() -> None:
    for system_id in sorted(systems_with_work()):
        update_ratings(system_id)


def work_on_waiting_imports() -> None:
    for import_id in waiting_imports():
        work_on_import(import_id)


def resend_waiting_imports() -> None:
    """An import can take minutes, which the sweep's other chores should not wait for."""
    for import_id in waiting_imports():
        soon(work_on_import, import_id)


def resend_waiting_posts() -> None:
    if Post.objects.exists():
        soon(send_posts)


@shared_task
def sweep() -> None:
    """Does what is due by the clock, and finishes what a crash or a lost message left."""
    failures = []
    for chore in (
        confirm_silent_games,
        refer_unanswerable_games,
        update_stale_ratings,
        send_due_notices,
        resend_waiting_imports,
        resend_waiting_posts,
        give_up_on_stalled_imports,
        discard_abandoned_batches,
        forget_old_files,
        forget_old_keys,
        SessionStore.clear_expired,
    ):
        try:
            chore()
        except Exception as error:
            failures.append(error)
    if failures:
        raise ExceptionGroup("The sweep could not do all its chores", failures)
