from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from games.notices import send_due_notices
from games.services.confirming import confirm_silent_games, refer_unanswerable_games
from imports.batches import discard_abandoned_batches
from ratings.tasks import update_ratings
from ratings.updating import systems_with_work


def update_stale_ratings() -> None:
    for system_id in sorted(systems_with_work()):
        update_ratings(system_id)


@shared_task
def sweep() -> None:
    """Does what is due by the clock, and finishes what a crash or a lost message left."""
    failures = []
    for chore in (
        confirm_silent_games,
        refer_unanswerable_games,
        update_stale_ratings,
        send_due_notices,
        discard_abandoned_batches,
        SessionStore.clear_expired,
    ):
        try:
            chore()
        except Exception as error:
            failures.append(error)
    if failures:
        raise ExceptionGroup("The sweep could not do all its chores", failures)
