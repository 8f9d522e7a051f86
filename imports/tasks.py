from celery import shared_task

from imports import working


@shared_task
def work_on_import(import_id: int) -> None:
    """Harmless when another worker has it, or it is finished."""
    working.work_on(import_id)
