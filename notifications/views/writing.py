"""An organizer's message: its preview, and the page that writes to a club."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.consequences import ask_first
from core.views import posted, refusals_on
from notifications.club_services import members_of, write_to_members
from notifications.forms import MessageForm
from notifications.writing import check_can_write, reachable, worded
from players.models import Club, Player
from players.roles import require_organizer, signed_in_player


def preview_first(
    request: HttpRequest, about: Any, players: list[Player], form: MessageForm
) -> None:
    """Returns once the sender has seen this very message, and whom it reaches."""
    sender, sent = signed_in_player(request), form.cleaned_data
    check_can_write(players, sender)
    wording = worded(about, sent["subject"], sent["text"], sender)
    reached = reachable(players, sender)
    missed = [player for player in players if not player.can_sign_in]
    ask_first(
        request,
        [wording.title, wording.body, *(player.slug for player in reached)],
        button=_("Send"),
        template="notifications/preview.html",
        context={"wording": wording, "reached": reached, "missed": missed},
    )


def say_how_many(request: HttpRequest, people: int) -> None:
    messages.success(request, ngettext("Sent to %d person.", "Sent to %d people.", people) % people)


@login_required
def write_to_club(request: HttpRequest, slug: str) -> HttpResponse:
    club, actor = get_object_or_404(Club, slug=slug, approved=True), signed_in_player(request)
    require_organizer(actor, club)
    form = MessageForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            preview_first(request, club, list(members_of(club)), form)
            say_how_many(request, write_to_members(club=club, **form.cleaned_data, actor=actor))
            return redirect(club)
    return render(request, "notifications/write_to_club.html", {"club": club, "form": form})
