"""What an event tells its players: on the site, and in Discord."""

from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from events.models.event import Event


class AnnouncementQuerySet(models.QuerySet["Announcement"]):
    def current(self, now: datetime | None = None) -> Self:
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=now or timezone.now()))


class Announcement(models.Model):
    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="announcements")
    text = models.CharField(max_length=280)
    made_at = models.DateTimeField(default=timezone.now)
    # Empty until the event moves on.
    ends_at = models.DateTimeField(null=True)

    objects = AnnouncementQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class Webhook(models.Model):
    event = models.OneToOneField(Event, on_delete=models.CASCADE, related_name="webhook")
    # Only what follows the host, so that nothing stored can send a request anywhere else.
    path = models.CharField(max_length=300)
    posts_results = models.BooleanField(default=True)
    # Nothing is sent before this: Discord's rate limit, a wait after a failure, or a sender's turn.
    free_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    # Discord no longer knows it.
    is_gone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Webhook of event {self.event_id}"


class Post(models.Model):
    """Text still to be sent. Queueing it keeps Discord out of the request."""

    webhook = models.ForeignKey(Webhook, on_delete=models.CASCADE, related_name="posts")
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text
