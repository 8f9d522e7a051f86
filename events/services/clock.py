"""The round clock. It only tells the time: nothing is closed when it runs out."""

from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from events.models import Round
from events.services.locking import lock_as_organizer, require_unfinished, reread
from players.models import Player

EXTENSION_SECONDS = 5 * 60


def start_clock(*, round: Round, actor: Player) -> None:
    """Also resumes it."""
    _set_clock(round, actor, lambda left, _is_running: (left, True))


def pause_clock(*, round: Round, actor: Player) -> None:
    _set_clock(round, actor, lambda left, _is_running: (left, False))


def extend_clock(*, round: Round, actor: Player) -> None:
    """Once time is up, the extra minutes count from now."""
    _set_clock(
        round, actor, lambda left, is_running: (max(0, left) + EXTENSION_SECONDS, is_running)
    )


def reset_clock(*, round: Round, actor: Player) -> None:
    _set_clock(round, actor, lambda _left, _is_running: (None, False))


@transaction.atomic
def _set_clock(
    round: Round, actor: Player, change: Callable[[int, bool], tuple[int | None, bool]]
) -> None:
    """`change` maps the seconds left, and whether it is running, to what they become."""
    event = lock_as_organizer(round.event, actor)
    require_unfinished(event)
    round = reread(event.rounds.filter(published=True), round)
    before = round.seconds_left
    left, runs = change(
        60 * event.round_minutes if before is None else before, bool(round.clock_ends_at)
    )
    round.clock_ends_at = timezone.now() + timedelta(seconds=left or 0) if runs else None
    round.clock_paused_with = None if runs else left
    round.save(update_fields=["clock_ends_at", "clock_paused_with"])
