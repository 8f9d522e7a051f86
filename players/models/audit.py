"""The audit trail's entries."""

from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from players.models.player import Player


class AuditEntryQuerySet(models.QuerySet["AuditEntry"]):
    def about(self, subject: models.Model) -> "AuditEntryQuerySet":
        return self.filter(subject_type=subject._meta.label_lower, subject_id=subject.pk)


class AuditEntry(models.Model):
    """Who changed what, and when. It names people by id, so deleting an account forgets them."""

    at = models.DateTimeField(default=timezone.now)
    # Empty when the site itself acted, or a command did.
    actor = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")
    action = models.CharField(max_length=40)
    subject_type = models.CharField(max_length=40)
    subject_id = models.BigIntegerField()
    before = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    after = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    reason = models.TextField(blank=True)

    objects = AuditEntryQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["subject_type", "subject_id"], name="audit_by_subject")]

    def __str__(self) -> str:
        return f"{self.action} {self.subject_type} {self.subject_id}"

    @property
    def changes(self) -> list[tuple[str, Any, Any]]:
        return [
            (field, self.before.get(field), value)
            for field, value in self.after.items()
            if self.before.get(field) != value
        ]
