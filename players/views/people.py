"""The admin's pages for accounts and guests."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.edit_forms import edit_view, for_editing
from core.repeated_forms import mark_as_done
from core.views import go_back, outcome_message, page_of, posted, refusals_on
from players.forms.account import PersonForm
from players.forms.filters import PeopleFilters
from players.models import Player, User
from players.roles import admin_required, signed_in_player
from players.services.addresses import change_address
from players.services.people import admit_account, password_reset_link, rename_player, set_admin


@admin_required
def people(request: HttpRequest) -> HttpResponse:
    filters = PeopleFilters(request.GET)
    page = page_of(request, filters.people())
    return render(request, "players/people.html", {"page": page, "filters": filters})


@admin_required
@edit_view
def person(request: HttpRequest, slug: str) -> HttpResponse:
    player = get_object_or_404(
        for_editing(request, Player.objects.all()), slug=slug, anonymous=False
    )
    form, actor = PersonForm(posted(request), player=player), signed_in_player(request)
    if form.is_valid():
        with refusals_on(form):
            if email := form.cleaned_data.get("email"):
                change_address(user=player.account, email=email, actor=actor)
            rename_player(player=player, name=form.cleaned_data["name"], actor=actor)
            messages.success(request, _("Saved."))
            return redirect("manage_person", slug)
    return render(request, "players/person.html", {"person": player, "form": form})


@require_POST
@admin_required
def admit(request: HttpRequest, slug: str) -> HttpResponse:
    user = get_object_or_404(User, player__slug=slug)
    with outcome_message(request, _("%s can sign in now.") % user.player):
        admit_account(user=user, actor=signed_in_player(request))
    return go_back(request, "manage_people")


@require_POST
@admin_required
def change_admin(request: HttpRequest, slug: str, is_admin: bool) -> HttpResponse:
    user = get_object_or_404(User, player__slug=slug)
    done = _("%s is an admin now.") if is_admin else _("%s is no longer an admin.")
    with outcome_message(request, done % user.player):
        set_admin(user=user, is_admin=is_admin, actor=signed_in_player(request))
    return redirect("home") if user == request.user else redirect("manage_person", slug)


@require_POST
@admin_required
def reset_link(request: HttpRequest, slug: str) -> HttpResponse:
    user = get_object_or_404(User, player__slug=slug)
    link = password_reset_link(user=user, actor=signed_in_player(request))
    context = {"person": user.player, "link": link}
    return mark_as_done(render(request, "players/reset_link.html", context))
