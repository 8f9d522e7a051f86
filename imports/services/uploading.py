"""An organizer's steps with a file, before and between the worker's."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.background import enqueue_on_commit
from games.models import GameSystem
from imports.access import require_import_access
from imports.models import Import, Upload
from imports.reading.errors import FileRefused
from imports.reading.source import check_length
from imports.reading.text import decode
from imports.reading.workbook import check_unpacked_size, is_workbook
from imports.services.worker import MAX_ROWS
from imports.tasks import work_on_import
from players.models import Club, Player

MAX_UPLOAD_BYTES = 50 * 1024 * 1024
MAX_UNFINISHED = 5
KEPT_FOR = timedelta(days=2)


def upload_file(
    *,
    content: bytes,
    label: str,
    system: GameSystem,
    club: Club | None,
    ranked: bool,
    actor: Player,
) -> Import:
    job = Import(label=label[:255], system=system, club=club, made_by=actor)
    require_import_access(job, actor)
    _check_size(content)
    if Import.objects.filter(made_by=actor, state__in=Import.UNFINISHED)[MAX_UNFINISHED - 1 :]:
        raise ValidationError(_("Finish or discard one of your earlier files first."))
    with transaction.atomic():
        _hand_over(job, Import.State.READING, {"ranked": ranked})
        Upload.objects.create(job=job, content=content)
    return job


@transaction.atomic
def answer(*, job: Import, answers: dict[str, Any], actor: Player, go_ahead: bool) -> None:
    """Has the file previewed again or, with `go_ahead`, imported."""
    job = _lock(job, actor)
    if job.state != Import.State.REVIEW:
        raise ValidationError(_("This import has moved on since you opened the page."))
    if go_ahead:
        job.made_by = actor
    _hand_over(job, Import.State.IMPORTING if go_ahead else Import.State.READING, answers)


@transaction.atomic
def discard_file(*, job: Import, actor: Player) -> None:
    job = _lock(job, actor)
    if job.state not in (Import.State.READING, Import.State.REVIEW):
        raise ValidationError(_("That file has gone in. Undo the import instead."))
    job.delete()


def delete_old_files() -> None:
    forgotten = Import.objects.filter(
        state=Import.State.REVIEW, touched_at__lt=timezone.now() - KEPT_FOR
    )
    spent = Upload.objects.exclude(job__state__in=Import.UNFINISHED)
    for rows in (forgotten, spent):
        if rows.exists():
            rows.delete()


def _check_size(content: bytes) -> None:
    """Only what is quick to tell. The worker finds the rest."""
    if len(content) > MAX_UPLOAD_BYTES:
        raise ValidationError({"file": _("The file is over 50 MB. Split it.")})
    try:
        if is_workbook(content):
            check_unpacked_size(content)
        elif content.count(b"\n") > MAX_ROWS:
            check_length(decode(content)[0], MAX_ROWS)
    except FileRefused as refusal:
        if not refusal.setting:
            raise ValidationError({"file": str(refusal)}) from refusal


def _lock(job: Import, actor: Player) -> Import:
    require_import_access(job, actor)
    found = Import.objects.select_for_update(no_key=True).filter(pk=job.pk).first()
    if found is None:
        raise ValidationError(_("That file has been discarded."))
    return found


def _hand_over(job: Import, state: str, answers: dict[str, Any]) -> None:
    job.state, job.answers, job.touched_at = state, answers, timezone.now()
    job.worker, job.percent = "", 0
    job.save()
    enqueue_on_commit(work_on_import, job.pk)
