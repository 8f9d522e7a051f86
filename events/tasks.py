"""The background task that sends queued Discord posts."""

from celery import shared_task

from events.discord.sending import send_due_posts


@shared_task
def send_posts() -> None:
    send_due_posts()
