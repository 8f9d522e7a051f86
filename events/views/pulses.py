"""What live pages poll."""

from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response

from events.models import Entry, Event
from events.queries import entries_under_way
from events.stamps import event_stamp, seats_stamp
from events.views.finding import event_page, private_entries
from players.roles import polled, signed_in_player


@polled
@event_page
def of_event(request: HttpRequest, event: Event) -> HttpResponse:
    return _pulse(request, event_stamp(event))


@polled
@login_required
def of_seat(request: HttpRequest, slug: str) -> HttpResponse:
    entries = Entry.objects.select_related("event")
    entry = get_object_or_404(entries, event__slug=slug, player__user=request.user)
    return _pulse(request, seats_stamp([entry]))


@polled
@login_not_required
def of_private_seat(request: HttpRequest, key: str) -> HttpResponse:
    entry = get_object_or_404(private_entries().select_related("event"), key=key)
    return _pulse(request, seats_stamp([entry]))


@polled
@login_required
def of_home(request: HttpRequest) -> HttpResponse:
    return _pulse(request, seats_stamp(entries_under_way(signed_in_player(request))))


def _pulse(request: HttpRequest, stamp: str) -> HttpResponse:
    headers = {"ETag": f'"{stamp}"', "Cache-Control": "private, no-cache"}
    response = HttpResponse(stamp, content_type="text/plain", headers=headers)
    return get_conditional_response(request, etag=headers["ETag"], response=response) or response
