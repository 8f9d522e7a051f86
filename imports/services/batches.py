"""Opening, publishing and discarding the batch that an import writes under."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, Q
from django.utils import timezone

from core.bulk import WRITE_PAUSE_SECONDS
from events.models import Entry, Event, Pairing, Round
from games.models import Army, Game, GameSystem, Scenario
from imports.reading.errors import FileRefused
from players.models import AuditEntry, Batch, Batched, Invitation, Player
from ratings.models import DerivedRow

ABANDONED_AFTER = timedelta(minutes=2)
CHUNK_SIZE = 1000
_BATCH_PATHS: dict[type[Model], str] = {
    Entry: "event__batch",
    Round: "event__batch",
    Pairing: "round__event__batch",
}


@contextmanager
def open_batch(label: str) -> Iterator[Batch]:
    """One at a time on a site. Unless the block publishes it, everything in it is deleted."""
    discard_abandoned_batches()
    with _taking_the_turn():
        batch = Batch.objects.create(label=label[:255])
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
            raise FileRefused(
                "The import stalled for too long, so nothing was imported. Try again."
            )
        yield


def withdraw(batch: Batch) -> None:
    """Hides a published batch at once, for the sweep to delete. What is in use since stays."""
    for model in (Army, Scenario, Player):
        model.with_unpublished.filter(_in_use(model, batch), batch=batch).update(batch=None)
    Player.with_unpublished.filter(batch=batch).exclude(user=None, merged_into=None).update(
        batch=None
    )
    GameSystem.with_unpublished.filter(batch=batch).update(batch=None)
    with _taking_the_turn():
        long_ago = timezone.now() - 2 * ABANDONED_AFTER
        Batch.objects.filter(pk=batch.pk).update(published=False, touched_at=long_ago)


def discard_abandoned_batches() -> None:
    # The margin lets a writer's last transaction finish before its rows are counted.
    limit = timezone.now() - ABANDONED_AFTER - timedelta(seconds=5)
    for batch in Batch.objects.filter(published=False, touched_at__lt=limit):
        _discard(batch)


@contextmanager
def _taking_the_turn() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        raise FileRefused(
            "Another import is running. If one was stopped, try again in two minutes."
        ) from error


def _discard(batch: Batch) -> None:
    if not Batch.objects.filter(pk=batch.pk, published=False).exists():
        return
    for model in (Event, Game, Army, Scenario, Player, GameSystem):
        rows = model.with_unpublished.filter(batch=batch)
        if model in (Army, Scenario, Player):
            # A form may have been sent at the very moment of an undo.
            rows.filter(_in_use(model, batch)).update(batch=None)
        while ids := list(rows.values_list("pk", flat=True)[: 1 if model is Event else CHUNK_SIZE]):
            with transaction.atomic():
                audits = AuditEntry.objects.filter(subject_type=model._meta.label_lower)
                audits.filter(subject_id__in=ids).delete()
                model.with_unpublished.filter(pk__in=ids).delete()
            time.sleep(WRITE_PAUSE_SECONDS)
    Batch.objects.filter(pk=batch.pk).delete()


def _in_use(model: type[Model], batch: Batch) -> Q:
    """Named by anything outside the batch, other than ratings and links to claim a guest."""
    used = Q(pk__in=[])
    for link in model._meta.get_fields(include_hidden=True):
        if not isinstance(link, ForeignObjectRel) or link.many_to_many:
            continue
        other = link.field.model
        if issubclass(other, DerivedRow | Invitation):
            continue
        rows = other._base_manager.filter(**{link.field.name: OuterRef("pk")})
        if path := "batch" if issubclass(other, Batched) else _BATCH_PATHS.get(other):
            rows = rows.exclude(**{path: batch})
        used |= Q(Exists(rows))
    return used
