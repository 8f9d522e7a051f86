"""Making an announcement to an event's players, and taking it down."""

from django.db import transaction

from events.discord.outbox import post_announcement
from events.models import Event
from events.services.locking import lock_as_organizer
from players.audit import audit
from players.models import Player


@transaction.atomic
def announce(*, event: Event, text: str, actor: Player) -> None:
    """Sent twice, it is made once."""
    event = lock_as_organizer(event, actor)
    if getattr(event.announcements.first(), "text", None) != text:
        event.announcements.create(text=text)
        audit("announcement made", event, actor=actor)
        post_announcement(event, text)


@transaction.atomic
def take_down(*, event: Event, announcement_id: int, actor: Player) -> None:
    lock_as_organizer(event, actor).announcements.filter(pk=announcement_id).delete()
