"""Reading the news in an inbox, and keeping it true."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from core.prepared import prepared
from notifications.kinds import Kind
from notifications.models import Notification, Occasion
from players.models import Player

KEPT_FOR = timedelta(days=90)


@prepared
def news_for(user_id: int) -> QuerySet[Notification]:
    return Notification.objects.news_for(user_id)


@prepared
def unread_news(user_id: int) -> QuerySet[Notification]:
    return Notification.objects.news_for(user_id).filter(is_read=False)


def mark_as_read(*, player: Player, up_to: int) -> None:
    """`up_to` is the latest that they were shown, so that nothing newer is passed over."""
    unread = Notification.objects.news_for(player.user_id).filter(is_read=False)
    unread.filter(pk__lte=up_to).update(is_read=True)


def drop_from_news(kinds: Iterable[Kind], subject_ids: list[int]) -> None:
    """For what has been dealt with. Its kind's `still_holds` keeps it from being sent."""
    if ids := list(_news_about([kind.name for kind in kinds], subject_ids)):
        Notification.objects.filter(pk__in=ids).update(is_news=False)


@prepared
def _news_about(kinds: list[str], subject_ids: list[int]) -> QuerySet[Notification, int]:
    about = Notification.objects.filter(kind__in=kinds, subject_id__in=subject_ids)
    return about.values_list("pk", flat=True)


def redirect_news(path: str, to: str) -> None:
    """When the pages under `path` are deleted."""
    Notification.objects.filter(path__startswith=path).update(path=to)


def forget_mentions_of(player: Player) -> None:
    Notification.objects.filter(names=player).delete()


def delete_old_notifications() -> None:
    for model in (Notification, Occasion):
        old = model.objects.filter(made_at__lt=timezone.now() - KEPT_FOR)
        if ids := list(old.values_list("pk", flat=True)[:2000]):
            model.objects.filter(pk__in=ids).delete()
