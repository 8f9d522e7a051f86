"""Writes the audit trail."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Model

from players.models import AuditEntry, Player


def audit(
    action: str,
    subject: Model,
    *,
    actor: Player | None,
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
    reason: str = "",
) -> None:
    AuditEntry.objects.create(
        actor=actor,
        action=action,
        subject_type=subject._meta.label_lower,
        subject_id=subject.pk,
        before=before or {},
        after=after or {},
        reason=reason,
    )


def update_audited(
    action: str, subject: Model, values: Mapping[str, Any], *, actor: Player
) -> set[str]:
    """Saves the values that differ, audits them, and returns their names."""
    after = {name: value for name, value in values.items() if getattr(subject, name) != value}
    if after:
        before = {name: _plain(getattr(subject, name)) for name in after}
        for name, value in after.items():
            setattr(subject, name, value)
        subject.save(update_fields=after)
        now = {name: _plain(value) for name, value in after.items()}
        audit(action, subject, actor=actor, before=before, after=now)
    return set(after)


def _plain(value: Any) -> Any:
    return value.pk if isinstance(value, Model) else value
