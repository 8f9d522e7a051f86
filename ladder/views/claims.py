"""Pages by which a guest's games become a member's, and the organizers' list of guests."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.views import go_back, outcome_message, page_of
from ladder.models import Claim
from ladder.people import claiming
from ladder.people.access import guests_of
from ladder.people.duplicates import guests_like
from ladder.people.removing import remove_guest
from ladder.people.summaries import summaries
from players.forms.filters import NameFilter
from players.models import Invitation, Player, SiteSettings
from players.models.site import INVITATION_SESSION_KEY
from players.roles import organizer_required, signed_in_player, viewer


@organizer_required
def guests(request: HttpRequest, organizer: Player) -> HttpResponse:
    filters = NameFilter(request.GET)
    named = guests_of(organizer).search(filters.chosen.get("q", ""))
    # Telling whose guests they are looks at all their games, so it is done once, for the ids.
    page = page_of(request, list(named.order_by("search_name", "id").values_list("pk", flat=True)))
    page.object_list = Player.objects.filter(pk__in=list(page)).order_by("search_name", "id")
    invitations = Invitation.objects.unexpired().filter(guest__in=list(page))
    links = {invitation.guest_id: invitation for invitation in invitations}
    uninvited = [guest for guest in page if guest.pk not in links]
    if request.method == "POST":
        with outcome_message(request, _("The links are ready to pass on.")):
            claiming.invite_to_claim(guests=uninvited, actor=organizer)
        return redirect(request.get_full_path())
    rows = [(summary, links.get(summary.player.pk)) for summary in summaries(page)]
    context = {"filters": filters, "page": page, "rows": rows, "uninvited": uninvited}
    return render(request, "ladder/guests.html", context)


@require_POST
@organizer_required
def invite(request: HttpRequest, organizer: Player, slug: str) -> HttpResponse:
    claiming.invite_to_claim(guests=[_guest(slug)], actor=organizer)
    return go_back(request, "manage_guests")


@require_POST
@organizer_required
def revoke(request: HttpRequest, organizer: Player, slug: str) -> HttpResponse:
    with outcome_message(request, _("That link no longer works.")):
        claiming.revoke_claim_link(guest=_guest(slug), actor=organizer)
    return go_back(request, "manage_guests")


@require_POST
@organizer_required
def remove(request: HttpRequest, organizer: Player, slug: str) -> HttpResponse:
    if guest := Player.objects.guests().filter(slug=slug).first():
        with outcome_message(request, _("%s is removed.") % guest):
            remove_guest(guest=guest, actor=organizer)
    return go_back(request, "manage_guests")


@login_not_required
def by_link(request: HttpRequest, key: str) -> HttpResponse:
    invitation, me = Invitation.objects.unexpired().filter(key=key).first(), viewer(request)
    if invitation is None or invitation.guest is None:
        return render(request, "players/link_expired.html", status=404)
    if me is None:
        request.session[INVITATION_SESSION_KEY] = key
    elif request.method == "POST":
        with outcome_message(request, _("Those games are yours now.")):
            claiming.claim_by_link(invitation=invitation, actor=me)
            return redirect(me)
    signup = SiteSettings.load().signup
    context = {
        "about": summaries([invitation.guest])[0],
        "needs_approval": signup != SiteSettings.Signup.OPEN and not invitation.admits(signup),
    }
    return render(request, "ladder/claim.html", context)


@login_required
def earlier_games(request: HttpRequest, just_signed_up: bool = False) -> HttpResponse:
    me = signed_in_player(request)
    claims = {claim.guest: claim for claim in Claim.objects.filter(claimant=me).select_related()}
    offered = summaries(dict.fromkeys([*guests_like(me), *claims]))
    if just_signed_up and not offered:
        return redirect("home")
    rows = [(summary, claims.get(summary.player)) for summary in offered]
    return render(request, "ladder/earlier_games.html", {"rows": rows})


@require_POST
@login_required
def ask(request: HttpRequest, slug: str) -> HttpResponse:
    guest, me = _guest(slug), signed_in_player(request)
    if me.is_admin:
        return redirect("merge_players", guest.slug, me.slug)
    with outcome_message(request, _("Those games become yours once an organizer agrees.")):
        claiming.ask_to_claim(guest=guest, actor=me)
    return redirect("earlier_games")


@require_POST
@login_required
def drop(request: HttpRequest, pk: int) -> HttpResponse:
    if claim := Claim.objects.filter(pk=pk).first():
        claiming.drop_claim(claim=claim, actor=signed_in_player(request))
    messages.success(request, _("The claim is closed."))
    return go_back(request, "earlier_games")


def _guest(slug: str) -> Player:
    return get_object_or_404(Player.objects.guests(), slug=slug)
