from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.forms.catalogue import MergeArmyForm
from games.models import Army, Game
from ladder import merging
from players.roles import admin_required, signed_in_player
from players.views.replies import posted, refusals_on


@admin_required
def merge_army(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    army = get_object_or_404(Army, system__slug=slug, pk=pk)
    form = MergeArmyForm(posted(request), army=army)
    if form.is_valid():
        with refusals_on(form):
            merging.merge_army(army=army, **form.cleaned_data, actor=signed_in_player(request))
            messages.success(request, _("Merged. The ratings follow."))
            return redirect("manage_entries", slug=slug, kind="armies")
    games = Game.objects.filter(Q(army1=army) | Q(army2=army)).count()
    return render(request, "ladder/merge_army.html", {"army": army, "form": form, "games": games})
