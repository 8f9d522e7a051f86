"""Starting, joining and managing clubs. A club's public page spans apps and is in `ladder`."""

from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Case, Count, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.edit_forms import edit_view, for_editing
from core.views import go_back, outcome_message, page_of, posted, refusals_on, typed_into
from players.forms.club import AddMemberForm, ClubForm
from players.models import Club, Membership, Player
from players.roles import admin_required, require_organizer, signed_in_player, viewer
from players.services import clubs

Role = Membership.Role


def club_list(request: HttpRequest) -> HttpResponse:
    members = Count("memberships", filter=~Q(memberships__role=Role.APPLICANT))
    listed = Club.objects.filter(approved=True).annotate(members=members).order_by("name")
    player = viewer(request)
    waiting = Club.objects.filter(approved=False, memberships__player=player) if player else []
    context = {"page": page_of(request, listed), "waiting": waiting}
    return render(request, "players/clubs.html", context)


@login_required
def start(request: HttpRequest) -> HttpResponse:
    form = ClubForm(posted(request))
    if not form.is_valid():
        return render(request, "players/club_form.html", {"form": form})
    club = clubs.start_club(**form.cleaned_data, actor=signed_in_player(request))
    if club.approved:
        return redirect(club)
    messages.success(request, _("Your club will appear once an admin approves it."))
    return redirect("clubs")


@require_POST
@admin_required
def approve(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    with outcome_message(request, _("%s is approved.") % club):
        clubs.approve_club(club=club, actor=signed_in_player(request))
    return go_back(request, club.get_absolute_url())


@require_POST
@admin_required
def turn_down(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    with outcome_message(request, _("%s was turned down.") % club):
        clubs.turn_down_club(club=club, actor=signed_in_player(request))
    return go_back(request, "clubs")


@login_required
@edit_view
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(for_editing(request, Club.objects.all()), slug=slug, approved=True)
    require_organizer(actor := signed_in_player(request), club)
    form = ClubForm(posted(request), instance=copy(club))
    if form.is_valid():
        clubs.change_club(club=club, values=form.cleaned_data, actor=actor)
        messages.success(request, _("Saved."))
        return redirect(club)
    return render(request, "players/club_form.html", {"form": form, "club": club})


@login_required
def members(request: HttpRequest, slug: str) -> HttpResponse:
    club, actor = _club(slug), signed_in_player(request)
    require_organizer(actor, club)
    form = AddMemberForm(posted(request))
    if "refresh" in request.POST:
        form = AddMemberForm(initial=typed_into(form))
    elif form.is_valid():
        player = form.cleaned_data["player"]
        with refusals_on(form):
            clubs.add_member(club=club, player=player, actor=actor)
            messages.success(request, _("%s is a member now.") % player)
            return redirect("club_members", slug)
    first = Case(When(role=Role.APPLICANT, then=0), When(role=Role.ORGANIZER, then=1), default=2)
    rows = club.memberships.select_related("player__user").order_by(first, "player__search_name")
    context = {"club": club, "form": form, "page": page_of(request, rows)}
    return render(request, "players/club_members.html", context)


@require_POST
@login_required
def join(request: HttpRequest, slug: str) -> HttpResponse:
    club = _club(slug)
    membership = clubs.ask_to_join(club=club, actor=signed_in_player(request))
    waits = membership.role == Role.APPLICANT
    messages.success(request, _("You have asked to join.") if waits else _("You are a member."))
    return redirect(club)


@require_POST
@login_required
def set_role(request: HttpRequest, slug: str, player: str, role: str) -> HttpResponse:
    membership = get_object_or_404(Membership, club=_club(slug), player__slug=player)
    done = _("%s is an organizer now.") if role == Role.ORGANIZER else _("%s is a member now.")
    with outcome_message(request, done % membership.player):
        clubs.set_role(membership=membership, role=role, actor=signed_in_player(request))
    return go_back(request, membership.club.get_absolute_url())


@require_POST
@login_required
def remove(request: HttpRequest, slug: str, player: str) -> HttpResponse:
    club, leaving = _club(slug), get_object_or_404(Player, slug=player)
    with outcome_message(request, _("%s is not in the club now.") % leaving):
        clubs.remove_member(club=club, player=leaving, actor=signed_in_player(request))
    return go_back(request, club.get_absolute_url())


def _club(slug: str) -> Club:
    return get_object_or_404(Club, slug=slug, approved=True)
