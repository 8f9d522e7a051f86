"""Reading the news in an inbox, and clearing out the old."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from core.prepared import prepared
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


def forget_mentions_of(player: Player) -> None:
    Notification.objects.filter(names=player).delete()


def delete_old_notifications() -> None:
    for model in (Notification, Occasion):
        old = model.objects.filter(made_at__lt=timezone.now() - KEPT_FOR)
        if ids := list(old.values_list("pk", flat=True)[:2000]):
            model.objects.filter(pk__in=ids).delete()
