"""One replay at a time for a system, across processes and on either database."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from ratings.models import Pool

# How long a killed worker holds a system up.
LEASE_DURATION = timedelta(seconds=20)


class LeaseLost(Exception):
    """This holder stalled past its term and another took over."""


class Lease:
    def __init__(self, system_id: int) -> None:
        self.system_id = system_id
        self._holder = secrets.token_hex(16)

    def take(self) -> bool:
        Pool.objects.get_or_create(pk=self.system_id)
        now = timezone.now()
        free = self._pool().filter(Q(lease_ends_at=None) | Q(lease_ends_at__lt=now))
        return bool(free.update(lease_holder=self._holder, lease_ends_at=now + LEASE_DURATION))

    def wait_and_take(self) -> None:
        while not self.take():
            time.sleep(0.1)

    def renew(self, **pool_changes: Any) -> None:
        held = self._pool().filter(lease_holder=self._holder)
        if not held.update(lease_ends_at=timezone.now() + LEASE_DURATION, **pool_changes):
            raise LeaseLost

    @contextmanager
    def writing(self, **pool_changes: Any) -> Iterator[None]:
        """A transaction that commits only for the holder: renewing locks the pool's row."""
        with transaction.atomic():
            self.renew(**pool_changes)
            yield

    def release(self) -> None:
        self._pool().filter(lease_holder=self._holder).update(lease_holder="", lease_ends_at=None)

    def pool(self) -> Pool:
        return self._pool().select_related("system").get()

    def _pool(self) -> QuerySet[Pool]:
        return Pool.objects.filter(pk=self.system_id)
