"""What an event tells its players: on the site, and in Discord."""

from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from core.links import path_to
from events.models.event import Event
from notifications.models import DiscordWebhook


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


class Webhook(DiscordWebhook):
    event = models.OneToOneField(Event, on_delete=models.CASCADE, related_name="webhook")

    channel = "event_discord"

    def __str__(self) -> str:
        return f"Webhook of event {self.event_id}"

    def get_absolute_url(self) -> str:
        return path_to("run_hall", self.event.slug)

    @property
    def owner(self) -> Event:
        return self.event
