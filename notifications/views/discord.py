"""The panel that connects Discord, on a club's page for it and on an event's."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from core.consequences import ask_first
from core.views import posted_with
from notifications import webhooks
from notifications.club_services import connect_club, disconnect_club
from notifications.forms import WebhookForm
from notifications.models import ClubWebhook, DiscordWebhook
from players.models import Club, SiteSettings
from players.roles import require_organizer, signed_in_player


class DiscordPanel:
    def __init__(self, request: HttpRequest, hook: DiscordWebhook | None) -> None:
        self.request, self.hook = request, hook
        self.form = WebhookForm(posted_with(request, "connect"))
        self.is_posting = hook is not None and webhooks.may_post(hook)
        self.waiting = webhooks.waiting_posts(hook).count() if hook else 0

    def answer(self, *, connect: Callable[..., None], disconnect: Callable[[], None]) -> bool:
        """Returns whether one of its buttons was pressed, and has done its work."""
        request = self.request
        if self.form.is_valid():
            ask_first(request, self._warnings(), button=_("Connect"))
            sent = self.form.cleaned_data
            connect(path=sent["url"], posts_results=sent["posts_results"])
            messages.success(request, _("Connected. A first message is on its way to the channel."))
        elif "disconnect" in request.POST:
            disconnect()
        elif "test" in request.POST and self.hook and self.is_posting:
            with transaction.atomic():
                webhooks.send_test(self.hook)
            messages.success(
                request, _("A test is on its way. Reload this page to see how it went.")
            )
        else:
            return False
        return True

    def _warnings(self) -> list[str]:
        warnings = []
        if self.is_posting:
            warnings.append(_("A Discord channel is already connected. Yours will replace it."))
        if SiteSettings.load().members_only:
            warnings.append(
                _("This site is for members only. All in that channel will see names and results.")
            )
        return warnings


@login_required
def club_discord(request: HttpRequest, slug: str) -> HttpResponse:
    club, actor = get_object_or_404(Club, slug=slug, approved=True), signed_in_player(request)
    require_organizer(actor, club)
    discord = DiscordPanel(request, ClubWebhook.objects.filter(club=club).first())
    if discord.answer(
        connect=partial(connect_club, club=club, actor=actor),
        disconnect=partial(disconnect_club, club=club, actor=actor),
    ):
        return redirect("club_discord", club.slug)
    return render(request, "notifications/club_discord.html", {"club": club, "discord": discord})
