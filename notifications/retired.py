"""Lets a release's two queues still be read under their names."""

from django.db.models import Manager, QuerySet

from notifications.models import Delivery


class WaitingBy(Manager[Delivery]):
    def __init__(self, channel: str) -> None:
        super().__init__()
        self.model, self.channel = Delivery, channel

    def get_queryset(self) -> QuerySet[Delivery]:
        return Delivery.objects.filter(channel=self.channel)
