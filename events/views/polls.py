"""The routes that live pages poll for their ETag."""

from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response

from events.etags import entries_etag, event_etag, for_etags
from events.models import Entry, Event
from events.queries import entries_under_way
from events.views.lookups import event_page, private_entries
from players.roles import polled, signed_in_player

# Built once, because a full hall asks for them some forty times a second.
_ENTRIES, _PRIVATE_ENTRIES = for_etags(Entry.objects.all()), for_etags(private_entries())


@polled
@event_page
def of_event(request: HttpRequest, event: Event) -> HttpResponse:
    return _answer(request, event_etag(event))


@polled
@login_required
def of_seat(request: HttpRequest, slug: str) -> HttpResponse:
    entry = get_object_or_404(_ENTRIES, event__slug=slug, player__user=request.user)
    return _answer(request, entries_etag([entry]))


@polled
@login_not_required
def of_private_seat(request: HttpRequest, key: str) -> HttpResponse:
    entry = get_object_or_404(_PRIVATE_ENTRIES, key=key)
    return _answer(request, entries_etag([entry]))


@polled
@login_required
def of_home(request: HttpRequest) -> HttpResponse:
    return _answer(request, entries_etag(entries_under_way(signed_in_player(request))))


def _answer(request: HttpRequest, etag: str) -> HttpResponse:
    headers = {"ETag": f'"{etag}"', "Cache-Control": "private, no-cache"}
    response = HttpResponse(etag, content_type="text/plain", headers=headers)
    return get_conditional_response(request, etag=headers["ETag"], response=response) or response
