"""The admins' page for trying other rating settings."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from core.views import posted
from games.forms.system import SettingsTrialForm
from games.models import GameSystem
from games.services.systems import change_system
from players.roles import admin_required, signed_in_player
from ratings.engine.backtest import COIN_TOSS_LOG_LOSS
from ratings.ledger.inputs import rules_of
from ratings.stats.settings_trial import try_rules


@admin_required
def try_settings(request: HttpRequest, slug: str) -> HttpResponse:
    """Trying is a GET, so it can save nothing; applying posts the very values that were tried."""
    system = get_object_or_404(GameSystem, slug=slug)
    form, trial = SettingsTrialForm(posted(request) or request.GET or None, system=system), None
    if form.is_valid():
        values = form.values()
        if request.method == "POST":
            change_system(system=system, values=values, actor=signed_in_player(request))
            messages.success(request, _("Applied. The ratings are being replayed."))
            return redirect(system)
        tiers = tuple((games, k) for games, k in values["k_tiers"])
        rules = replace(rules_of(system), k_tiers=tiers, army_adjusted=values["army_adjusted"])
        trial = try_rules(system, rules)
    context = {
        "system": system,
        "kind": "try",
        "form": form,
        "trial": trial,
        "coin": COIN_TOSS_LOG_LOSS,
    }
    if trial:
        context["ticks"] = [0.4, 0.6, 0.8, 1.0]
        context["bands"] = list(zip(trial.now.bands, trial.tried.bands, strict=True))
    return render(request, "ratings/trial.html", context)
