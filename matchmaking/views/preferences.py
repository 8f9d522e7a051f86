"""Whom someone takes challenges from, and their calendar feed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.calendars import calendar_of
from core.consequences import ask_first
from core.links import path_to, site_link
from core.names import tidy
from core.views import outcome_message, posted_with, refusals_on, typed_into
from matchmaking.access import takes_challenges
from matchmaking.forms.challenges import BlockForm, TakesChallengesForm
from matchmaking.models import PlayPreferences
from matchmaking.own_calendar import calendar_items
from matchmaking.services import preferences
from players.forms.picker import PickerValue
from players.models import Player, SiteSettings
from players.roles import signed_in_player


@login_required
def challenge_settings(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    switch = TakesChallengesForm(posted_with(request, "save"), initial={"on": takes_challenges(me)})
    picked = {"player": PickerValue(tidy(request.GET.get("block", "")))}
    block = BlockForm(posted_with(request, "block"), initial=picked)
    if "refresh" in request.POST:
        block = BlockForm(initial=typed_into(BlockForm(request.POST)))
    elif switch.is_valid():
        preferences.switch_challenges(**switch.cleaned_data, actor=me)
        messages.success(request, _("Saved."))
        return redirect("challenge_settings")
    elif block.is_valid():
        with refusals_on(block), transaction.atomic():
            if preferences.block_player(**block.cleaned_data, actor=me):
                off = _("This calls off the game that you two have arranged, and they are told so.")
                ask_first(request, [off], button=_("Block them"))
            messages.success(request, _("Blocked. They are not told of the block."))
            return redirect("challenge_settings")
    context = {"switch": switch, "block_form": block, "blocks": me.blocks.select_related("blocked")}
    return render(request, "matchmaking/settings.html", context)


@require_POST
@login_required
def unblock(request: HttpRequest, slug: str) -> HttpResponse:
    player = get_object_or_404(Player, slug=slug)
    with outcome_message(request, _("Unblocked.")):
        preferences.unblock_player(player=player, actor=signed_in_player(request))
    return redirect("challenge_settings")


@never_cache
@login_required
def calendar_settings(request: HttpRequest) -> HttpResponse:
    me = signed_in_player(request)
    if request.method == "POST":
        preferences.switch_calendar(on="off" not in request.POST, actor=me)
        return redirect("own_calendar")
    own = PlayPreferences.objects.filter(user=me.account).exclude(calendar_key="").first()
    link = own and site_link(path_to("calendar_feed", own.calendar_key))
    return render(request, "matchmaking/calendar.html", {"link": link})


@never_cache
@login_not_required
def calendar_feed(request: HttpRequest, key: str) -> HttpResponse:
    """A calendar program cannot sign in, so the address is the secret."""
    player = get_object_or_404(
        Player, user__play_preferences__calendar_key=key, user__is_active=True
    )
    feed = calendar_of(calendar_items(player, SiteSettings.load().today()))
    return HttpResponse(feed, "text/calendar; charset=utf-8", headers={"X-Robots-Tag": "noindex"})
