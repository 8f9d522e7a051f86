"""Putting messages in the outbox, and the background task that sends them."""

from collections.abc import Sequence

from celery import shared_task

from core.background import enqueue_on_commit
from core.bulk_models import create_all
from notifications.models import Delivery
from notifications.outbox import send_due


def queue(deliveries: Sequence[Delivery]) -> None:
    create_all(deliveries)
    for channel in {it.channel for it in deliveries}:
        enqueue_on_commit(send_messages, channel)


@shared_task
def send_messages(channel: str) -> None:
    """Harmless when nothing is due, or when another worker is sending it."""
    send_due(channel)
