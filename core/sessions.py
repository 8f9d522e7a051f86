"""Django's sessions in the database, read with a prepared query."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.db.models import QuerySet
from django.utils import timezone

from core.prepared import prepared


# The class's name salts what is stored, so under another name it would sign everyone out.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = _session_data(self.session_key, timezone.now()).first()
        return super().load() if stored is None else self.decode(stored)


@prepared
def _session_data(key: str | None, now: datetime) -> QuerySet[Any, str]:
    sessions = SessionStore.get_model_class().objects.filter(session_key=key, expire_date__gt=now)
    return sessions.values_list("session_data", flat=True)
