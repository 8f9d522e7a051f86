"""The admins' audit log."""

from django.apps import apps
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.views import page_of
from players.models import AuditEntry
from players.roles import admin_required


@admin_required
def audit_log(request: HttpRequest) -> HttpResponse:
    page = page_of(request, AuditEntry.objects.select_related("actor").order_by("-id"))
    subjects: dict[tuple[str, int], Model] = {}
    for label in {entry.subject_type for entry in page}:
        ids = [entry.subject_id for entry in page if entry.subject_type == label]
        rows = apps.get_model(label)._default_manager.select_related().filter(pk__in=ids)
        subjects |= {(label, row.pk): row for row in rows}
    rows = [(entry, subjects.get((entry.subject_type, entry.subject_id))) for entry in page]
    return render(request, "ladder/audit_log.html", {"page": page, "rows": rows})
