"""The projector, and the organizer's page for the hall."""

from math import ceil
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from more_itertools import divide

from core.consequences import ask_first
from core.views import posted_with
from events.discord import outbox
from events.display.pairings_by_name import pairings_by_name
from events.etags import event_etag
from events.forms.announcements import AnnouncementForm, WebhookForm
from events.models import Event, Webhook
from events.services.announcements import announce, take_down
from events.state import EventState
from events.views.lookups import event_page, organizers_page, render_event
from players.models import Player

ROWS_PER_SLIDE = 32
MAX_ROWS_IN_ONE_COLUMN = 10


@event_page
def projector(request: HttpRequest, event: Event) -> HttpResponse:
    etag, state = event_etag(event), EventState(event)
    is_running = event.state == Event.State.RUNNING
    seats = pairings_by_name(state.rounds[-1], state.entries) if is_running else []
    has_results = any(pairing.ending and pairing.entry2_id for pairing in state.tables)
    lines = state.standings() if has_results else []
    places = [(line, state.entries[line.entrant]) for line in lines if line.place]
    return render_event(
        request,
        event,
        "projector",
        etag=etag,
        pairing_slides=_slides(seats),
        standing_slides=_slides(places),
    )


def _slides(rows: list[Any]) -> list[list[list[Any]]]:
    """Each is a column or two. They are equally full, so that the last is not left half empty."""
    slides = map(list, divide(ceil(len(rows) / ROWS_PER_SLIDE), rows) if rows else ())
    return [list(map(list, divide(1 + (len(it) > MAX_ROWS_IN_ONE_COLUMN), it))) for it in slides]


@organizers_page
def run_hall(request: HttpRequest, event: Event, actor: Player) -> HttpResponse:
    announcement = AnnouncementForm(posted_with(request, "announce"))
    discord = WebhookForm(posted_with(request, "connect"))
    if announcement.is_valid():
        announce(event=event, **announcement.cleaned_data, actor=actor)
    elif discord.is_valid():
        if Webhook.objects.filter(event=event, is_gone=False).exists():
            connected = _("This event is already connected to a Discord channel.")
            ask_first(request, [connected], button=_("Use my webhook instead"))
        path, posts_results = (discord.cleaned_data[name] for name in ("url", "posts_results"))
        outbox.connect(event=event, path=path, posts_results=posts_results, actor=actor)
        messages.success(request, _("Connected. A first message is on its way to the channel."))
    elif "disconnect" in request.POST:
        outbox.disconnect(event=event, actor=actor)
    else:
        return render_event(
            request,
            event,
            "run/hall",
            announcements=event.announcements.current(),
            announcement_form=announcement,
            discord_form=discord,
            webhook=Webhook.objects.filter(event=event).first(),
        )
    return redirect("run_hall", event.slug)


@require_POST
@organizers_page
def take_down_announcement(
    request: HttpRequest, event: Event, actor: Player, pk: int
) -> HttpResponse:
    take_down(event=event, announcement_id=pk, actor=actor)
    return redirect("run_hall", event.slug)
