"""The task that a release's worker may still find in its broker."""

from celery import shared_task

from events.models import Webhook
from notifications.outbox import send_due


@shared_task
def send_posts() -> None:
    send_due(Webhook.channel)
