"""Opening news, and marking it as read."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from core.disk import unless_disk_is_full
from notifications.inbox import mark_as_read
from notifications.models import Notification
from players.roles import signed_in_player


@login_required
def open_news(request: HttpRequest, pk: int) -> HttpResponse:
    """One that a newer has replaced since the page was drawn leads to the inbox."""
    own = Notification.objects.filter(pk=pk, recipient=signed_in_player(request).account)
    with unless_disk_is_full():
        own.update(is_read=True)
    return redirect(own.values_list("path", flat=True).first() or "inbox")


@require_POST
@login_required
def read_all(request: HttpRequest, up_to: int) -> HttpResponse:
    mark_as_read(player=signed_in_player(request), up_to=up_to)
    return redirect("inbox")
