"""A club's list of nights, and its organizers' pages for the series."""

from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.consequences import ask_first
from core.edit_forms import edit_view, for_editing
from core.views import posted, refusals_on
from matchmaking.forms.series import SeriesForm
from matchmaking.models import ClubNight, NightSeries
from matchmaking.queries import coming_nights, with_counts
from matchmaking.services.series import change_series, end_series, start_series
from matchmaking.views.lookups import club_at
from players.models import SiteSettings
from players.roles import organizes, require_organizer, signed_in_player, viewer

PAST_NIGHTS_SHOWN = 6


def club_nights(request: HttpRequest, slug: str) -> HttpResponse:
    club, me = club_at(slug), viewer(request)
    past = ClubNight.objects.filter(
        series__club=club, ends_at__lte=timezone.now(), is_skipped=False
    )
    context = {
        "club": club,
        "all_series": club.night_series.filter(is_ended=False),
        "coming": coming_nights(club),
        "past": with_counts(past).reverse()[:PAST_NIGHTS_SHOWN],
        "may_manage": me is not None and organizes(me, club),
    }
    return render(request, "matchmaking/nights.html", context)


@login_required
def start(request: HttpRequest, slug: str) -> HttpResponse:
    club, actor = club_at(slug), signed_in_player(request)
    require_organizer(actor, club)
    initial = {"name": _("Club night"), "place": club.location, "tables": 6}
    form = SeriesForm(posted(request), initial=initial | {"first_day": SiteSettings.load().today()})
    if form.is_valid():
        with refusals_on(form):
            series = start_series(club=club, values=form.cleaned_data, actor=actor)
            messages.success(request, _("Sign-ups are open, and the members have been told."))
            return redirect(series)
    return render(request, "matchmaking/series.html", {"club": club, "form": form})


@login_required
@edit_view
def edit(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    series = _series_to_edit(request, slug, pk)
    form = SeriesForm(posted(request), instance=copy(series))
    if form.is_valid():
        with refusals_on(form):
            actor = signed_in_player(request)
            lost = change_series(series=series, values=form.cleaned_data, actor=actor)
            ask_first(request, map(_calls_off, lost), button=_("Save it"))
            messages.success(request, _("Saved."))
            return redirect(series)
    context = {"club": series.club, "series": series, "form": form}
    return render(request, "matchmaking/series.html", context)


@require_POST
@login_required
@edit_view
def end(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    series = _series_to_edit(request, slug, pk)
    lost = end_series(series=series, actor=signed_in_player(request))
    ends = _("%s will have no more dates. Its past nights stay.") % series
    ask_first(request, [ends, *map(_calls_off, lost)], button=_("End it"))
    messages.success(request, _("%s has ended.") % series)
    return redirect(series)


def _series_to_edit(request: HttpRequest, slug: str, pk: int) -> NightSeries:
    require_organizer(signed_in_player(request), club := club_at(slug))
    return get_object_or_404(for_editing(request, club.night_series.all()), pk=pk)


def _calls_off(night: str) -> str:
    return _("This calls off %s. Those who have signed up for it are told.") % night
