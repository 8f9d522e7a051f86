"""Opening news, and marking it as read."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from core.disk import unless_disk_is_full
from notifications.inbox import mark_as_read
from notifications.models import Notification
from players.roles import signed_in_player


@login_required
def open_news(request: HttpRequest, pk: int) -> HttpResponse:
    """One that is too long for the list has a page. One that is gone leads to the inbox."""
    own = Notification.objects.filter(pk=pk, recipient=signed_in_player(request).account)
    with unless_disk_is_full():
        own.update(is_read=True)
    if (news := own.first()) and news.excerpt != news.body:
        return render(request, "notifications/whole.html", {"news": news})
    return redirect(news.path if news else "inbox")


@require_POST
@login_required
def read_all(request: HttpRequest, up_to: int) -> HttpResponse:
    mark_as_read(player=signed_in_player(request), up_to=up_to)
    return redirect("inbox")
