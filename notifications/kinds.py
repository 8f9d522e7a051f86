"""What a kind of notification is. Making one registers it, and puts it on the page of choices."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from notifications.models import Notification
from players.models import Player

EMAIL, PUSH = "email", "push"
KINDS: dict[str, "Kind"] = {}


class Topic(Enum):
    """The sections of the page of choices."""

    GAMES = _("Your games")
    EVENTS = _("Your events")
    PLAY = _("Club nights and challenges")
    CLUB = _("Your club and account")
    ORGANIZING = _("When you organize")


class Wording(NamedTuple):
    """Plain text, which each channel escapes in its own way."""

    title: str
    path: str
    body: str = ""
    # The ids of the players whose names or words are in it.
    names: tuple[int, ...] = ()


@dataclass(frozen=True)
class Kind:
    name: str
    topic: Topic
    label: StrOrPromise
    # The channels that carry it until someone chooses otherwise. The inbox always does.
    default: tuple[str, ...] = ()
    channels: tuple[str, ...] = (EMAIL, PUSH)
    # False where the inbox has its own way to show it, or none.
    is_news: bool = True
    # It waits for no burst, and a phone that is off for long does not get it.
    is_urgent: bool = False
    # A newer one about the same subject takes the place of an older.
    replaces: bool = False
    # Asked as it leaves the outbox, of its subject's id and its recipient.
    still_holds: Callable[[int, Player], bool] | None = field(default=None, repr=False)
    after_email: Callable[[int, Player], None] | None = field(default=None, repr=False)
    # For `notify_crowd`: who is told what about a subject.
    crowd: Callable[[int], Iterable[tuple[Player, Wording]]] | None = field(
        default=None, repr=False
    )

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.name, self) is not self:
            raise ValueError(f"Two kinds are called {self.name}")

    def choice(self, channel: str) -> str:
        return f"{self.name}_{channel}"

    def goes_by(self, channel: str, chosen: Mapping[str, bool]) -> bool:
        return chosen.get(self.choice(channel), channel in self.default)


def still_holds(notification: Notification) -> bool:
    check = KINDS[notification.kind].still_holds
    if check is None or notification.subject_id is None:
        return True
    return check(notification.subject_id, notification.recipient.player)
