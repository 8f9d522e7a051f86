"""An import, and the file that it reads."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import GameSystem
from players.models import Batch, Club, Player


class Import(models.Model):
    """One file, from its upload to its undoing. The command's are made already done."""

    class State(models.TextChoices):
        READING = "reading", _("Being read")
        REVIEW = "review", _("Not imported yet")
        IMPORTING = "importing", _("Importing")
        DONE = "done", _("Imported")
        UNDONE = "undone", _("Undone")

    BUSY = (State.READING, State.IMPORTING)
    UNFINISHED = (*BUSY, State.REVIEW)

    label = models.CharField(max_length=255)
    state = models.CharField(max_length=10, choices=State, db_index=True)
    system = models.ForeignKey(GameSystem, on_delete=models.CASCADE, related_name="+")
    club = models.ForeignKey(Club, null=True, on_delete=models.PROTECT, related_name="+")
    # Empty for the command.
    made_by = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    # What the organizer has said about the file, and what it would then do. Cleared once done.
    answers = models.JSONField(default=dict)
    preview = models.JSONField(default=dict)
    # Set while a worker has it, which renews `touched_at` to show that it is alive.
    worker = models.CharField(max_length=32, blank=True)
    touched_at = models.DateTimeField(default=timezone.now)
    percent = models.PositiveIntegerField(default=0)

    batch = models.OneToOneField(Batch, null=True, on_delete=models.SET_NULL, related_name="+")
    games = models.PositiveIntegerField(default=0)
    # The stored games that it changed: each one's id, and the old and new value of each field.
    corrections = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])

    @property
    def is_busy(self) -> bool:
        return self.state in self.BUSY


class Upload(models.Model):
    """In the database, because the worker may be on another machine."""

    job = models.OneToOneField(Import, primary_key=True, on_delete=models.CASCADE)
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"File of import {self.job_id}"
