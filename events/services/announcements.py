"""Making an announcement to an event's players, and taking it down."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from events import notices
from events.discord.posts import post_announcement
from events.models import Event
from events.services.locking import lock_as_organizer
from players.audit import audit
from players.models import Player

# So that "Round 2 is about to go up" is not taken down by round 2.
MIN_SHOWN = timedelta(minutes=10)
SHOWN_AFTER_FINISH = timedelta(days=1)


@transaction.atomic
def announce(*, event: Event, text: str, actor: Player) -> None:
    """Sent twice within a minute, it is made once. Repeated later, it is news again."""
    event, now = lock_as_organizer(event, actor), timezone.now()
    latest = event.announcements.current().first()
    if latest and latest.text == text and now - latest.made_at < timedelta(minutes=1):
        return
    event.announcements.filter(text=text).delete()
    made = event.announcements.create(
        text=text, ends_at=now + SHOWN_AFTER_FINISH if event.is_finished else None
    )
    audit("announcement made", event, actor=actor)
    post_announcement(event, text)
    notices.entries.tell_of_announcement(event, made, actor=actor)


def retire_announcements(event: Event) -> None:
    """As a round is published or the event finishes. Call it under the lock."""
    event.announcements.filter(ends_at=None).update(ends_at=F("made_at") + MIN_SHOWN)


@transaction.atomic
def take_down(*, event: Event, announcement_id: int, actor: Player) -> None:
    lock_as_organizer(event, actor).announcements.filter(pk=announcement_id).delete()
