"""Opening, publishing and discarding the batch that an import writes under."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models import Army, Game, GameSystem, Scenario
from imports.reading.errors import Refusal
from players.models import Batch, Player

ABANDONED_AFTER = timedelta(minutes=2)
CHUNK = 1000


@contextmanager
def open_batch(label: str) -> Iterator[Batch]:
    """One at a time on a site. Unless the block publishes it, everything in it is deleted."""
    discard_abandoned_batches()
    try:
        with transaction.atomic():
            batch = Batch.objects.create(label=label[:255])
    except IntegrityError as error:
        raise Refusal(
            "Another import is running. If one was stopped, try again in two minutes."
        ) from error
    try:
        yield batch
    finally:
        _discard(batch)


@contextmanager
def writing_to(batch: Batch, *, publish: bool = False) -> Iterator[None]:
    """A short transaction that commits only while the batch is still alive."""
    with transaction.atomic():
        now = timezone.now()
        alive = Batch.objects.filter(pk=batch.pk, touched_at__gt=now - ABANDONED_AFTER)
        if not alive.update(touched_at=now, published=publish):
            raise Refusal("The import stalled for too long, so nothing was imported. Try again.")
        yield


def discard_abandoned_batches() -> None:
    # The margin lets a writer's last transaction finish before its rows are counted.
    limit = timezone.now() - ABANDONED_AFTER - timedelta(seconds=5)
    for batch in Batch.objects.filter(published=False, touched_at__lt=limit):
        _discard(batch)


def _discard(batch: Batch) -> None:
    if not Batch.objects.filter(pk=batch.pk, published=False).exists():
        return
    for model in (Game, Army, Scenario, Player, GameSystem):
        rows = model.with_unpublished.filter(batch=batch)
        while ids := list(rows.values_list("pk", flat=True)[:CHUNK]):
            model.with_unpublished.filter(pk__in=ids).delete()
            # Lets SQLite's other writers in.
            time.sleep(0.02)
    Batch.objects.filter(pk=batch.pk).delete()
