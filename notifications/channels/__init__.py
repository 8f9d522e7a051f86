"""What a channel is: one way to send what waits in the outbox. Making one registers it."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from notifications.models import Delivery, Notification

CHANNELS: dict[str, "Channel"] = {}


class ChannelDown(Exception):
    """Nothing can be sent to any of its destinations."""


class Waiting(NamedTuple):
    """One destination's messages, oldest first."""

    destination: int
    deliveries: list[Delivery]

    @property
    def notifications(self) -> list[Notification]:
        return [it.notification for it in self.deliveries if it.notification]


class SendResult(NamedTuple):
    # How many, from the first, have been sent or never can be.
    done: int = 0
    # The rest wait, for longer after each failure.
    failed: bool = False
    # Or for as long as the service has asked.
    wait_seconds: float = 0


class Channel:
    # How many destinations `send_all` is given.
    at_once = 1
    gives_up_after = timedelta(days=7)

    def __init__(self, name: str) -> None:
        self.name = name
        CHANNELS[name] = self

    def send_all(self, batches: list[Waiting]) -> Iterator[tuple[Waiting, SendResult]]:
        for batch in batches:
            yield batch, self.send(batch)

    def send(self, batch: Waiting) -> SendResult:
        raise NotImplementedError
