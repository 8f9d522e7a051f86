"""API routes for the news in the token's own inbox."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from core.links import site_link
from ladder.api.auth import bearer, personal_token
from ladder.api.game_input import StrictSchema
from ladder.api.paging import Page, Paging
from notifications.inbox import mark_as_read, unread_news
from notifications.models import Notification

router = Router(tags=["notifications"], auth=personal_token)


class NotificationQuery(Paging):
    unread: bool = Field(False, description="Only what has not been read")


class NotificationOut(Schema):
    id: int
    kind: str
    title: str
    body: str
    url: str
    made_at: datetime
    is_read: bool

    @staticmethod
    def resolve_url(notification: Notification) -> str:
        return site_link(notification.path)


class ReadIn(StrictSchema):
    up_to: int = Field(ge=0, lt=2**63, description="The id of the latest one that was read")


class UnreadOut(Schema):
    unread: int


@router.get("notifications", response=Page[NotificationOut])
def list_notifications(request: HttpRequest, query: Query[NotificationQuery]) -> dict[str, Any]:
    """Your news of the last 90 days, newest first."""
    news = Notification.objects.news_for(bearer(request).user_id)
    return query.page(news.filter(is_read=False) if query.unread else news)


@router.post("notifications/read", response=UnreadOut)
def read_notifications(request: HttpRequest, read: ReadIn) -> dict[str, int]:
    mark_as_read(player=bearer(request), up_to=read.up_to)
    return {"unread": unread_news(bearer(request).account.pk).count()}
