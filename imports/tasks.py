"""The background task that previews or imports an uploaded file."""

from celery import shared_task

from imports.services import worker


@shared_task
def work_on_import(import_id: int) -> None:
    """Harmless when another worker has it, or it is finished."""
    worker.work_on(import_id)
