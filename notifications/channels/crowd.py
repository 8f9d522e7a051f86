"""Fills the inboxes of a whole hall, so that publishing a round does not have to."""

from django.db import transaction

from notifications.channels import Channel, SendResult, Waiting
from notifications.kinds import KINDS
from notifications.models import Delivery
from notifications.telling import CROWD, notify_each


class CrowdChannel(Channel):
    @transaction.atomic
    def send(self, batch: Waiting) -> SendResult:
        for kind in {KINDS[it.payload["kind"]] for it in batch.deliveries}:
            told = kind.crowd(batch.destination) if kind.crowd else ()
            notify_each(kind, ((*it, batch.destination) for it in told), actor=None)
        # In the same transaction, so that a crash cannot tell them twice.
        Delivery.objects.filter(pk__in=[it.pk for it in batch.deliveries]).delete()
        return SendResult(len(batch.deliveries))


CrowdChannel(CROWD)
