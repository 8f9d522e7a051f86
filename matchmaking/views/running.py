"""What a club's organizer does on one night."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from core.consequences import ask_first
from core.views import go_back, outcome_message, posted, refusals_on, typed_into
from matchmaking.forms.sign_ups import AddToNightForm, SeatTogetherForm
from matchmaking.models import ClubNight
from matchmaking.roll import Roll
from matchmaking.services.night_pairing import close_and_pair, reopen_sign_ups, seat_together
from matchmaking.services.series import skip_night
from matchmaking.services.sign_ups import add_to_night
from matchmaking.views.lookups import night_at, systems_to_choose
from players.models import Player
from players.roles import require_organizer, signed_in_player

# The steps that take one button: the service, and what to say when it has worked.
STEPS: dict[str, tuple[Callable[..., None], Any]] = {
    "pair": (close_and_pair, gettext_lazy("The night is paired, and everyone has been told.")),
    "reopen": (reopen_sign_ups, gettext_lazy("Sign-ups are open again.")),
    "skip": (skip_night, gettext_lazy("That date is skipped.")),
    "put-back": (partial(skip_night, skipped=False), gettext_lazy("That date is on again.")),
}


@require_POST
@login_required
def step(request: HttpRequest, pk: int, step: str) -> HttpResponse:
    (night, actor), (service, done) = _as_organizer(request, pk), STEPS[step]
    if step == "skip" and (count := night.sign_ups.count()):
        drops = _("This drops its sign-ups (%d), and tells those players.") % count
        ask_first(request, [drops], button=_("Skip this date"))
    with outcome_message(request, done):
        service(night=night, actor=actor)
    return go_back(request, night.get_absolute_url())


@login_required
def add(request: HttpRequest, pk: int) -> HttpResponse:
    night, actor = _as_organizer(request, pk)
    last = night.sign_ups.last()
    choice = systems_to_choose(request, last.system if last else None)
    form = AddToNightForm(posted(request), system=choice["system"])
    if "refresh" in request.POST:
        form = AddToNightForm(None, system=choice["system"], initial=typed_into(form))
    elif form.is_valid():
        with refusals_on(form):
            player = form.cleaned_data["player"]
            added = add_to_night(night=night, player=player, wishes=form.wishes(), actor=actor)
            done = _("%s is on the waiting list.") if added.is_waiting else _("%s is coming.")
            messages.success(request, done % added)
            return redirect(night)
    return render(request, "matchmaking/add.html", {"night": night, "form": form} | choice)


@login_required
def swap(request: HttpRequest, pk: int) -> HttpResponse:
    night, actor = _as_organizer(request, pk)
    form = SeatTogetherForm(posted(request), roll=(roll := Roll(night)))
    if form.is_valid():
        with refusals_on(form):
            seat_together(night=night, **form.cleaned_data, actor=actor)
            messages.success(
                request, _("The tables are changed, and those players have been told.")
            )
            return redirect(night)
    return render(request, "matchmaking/swap.html", {"night": night, "form": form, "roll": roll})


def _as_organizer(request: HttpRequest, pk: int) -> tuple[ClubNight, Player]:
    night, actor = night_at(pk), signed_in_player(request)
    require_organizer(actor, night.series.club)
    return night, actor
