"""Batches, which keep an import's rows hidden until all are written."""

from typing import TypeVar

from django.db import models
from django.utils import timezone

_Row = TypeVar("_Row", bound=models.Model)


class BatchQuerySet(models.QuerySet["Batch"]):
    def being_written(self) -> "BatchQuerySet":
        return self.filter(published=False, withdrawn=False)


class Batch(models.Model):
    """Rows that are written over many short transactions and then appear all at once."""

    label = models.CharField(max_length=255)
    published = models.BooleanField(default=False)
    # Hidden again by an undo, and waiting only to be deleted.
    withdrawn = models.BooleanField(default=False)
    # Renewed with every chunk, so that the sweep can tell a slow writer from a dead one.
    touched_at = models.DateTimeField(default=timezone.now)

    objects = BatchQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["published"],
                condition=models.Q(published=False, withdrawn=False),
                name="one_open_batch",
            )
        ]

    def __str__(self) -> str:
        return self.label


class PublishedManager(models.Manager[_Row]):
    def get_queryset(self) -> models.QuerySet[_Row]:
        return super().get_queryset().exclude(batch__in=Batch.objects.filter(published=False))


class Batched(models.Model):
    """Subclasses offer `objects`, which hides an open batch, and `with_unpublished`."""

    batch = models.ForeignKey(
        Batch, null=True, editable=False, on_delete=models.PROTECT, related_name="+"
    )

    class Meta:
        abstract = True
