"""Email about games: queued with the change, sent by the sweep."""

import logging
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import prefetch_related_objects
from django.template.loader import render_to_string
from django.utils import timezone

from core.bulk_models import create_all
from core.links import site_link
from games.models import Game, Notice
from players.models import Player, SiteSettings

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(minutes=1)
# The wait doubles each time, so this gives up after about a day and a half.
MAX_ATTEMPTS = 12


def notify(kind: str, game: Game, players: Iterable[Player], *, actor: Player | None) -> None:
    if not settings.EMAIL_URL:
        return
    for player in players:
        if _is_told(player, actor):
            # One that is already waiting will describe the game as it is by then.
            Notice.objects.get_or_create(game=game, recipient=player.account, kind=kind)


def notify_of_new_games(kind: str, games: Sequence[Game], *, actor: Player | None) -> None:
    """Tells both players of each, in a fixed number of queries."""
    if not settings.EMAIL_URL:
        return
    sides = [(game, player) for game in games for player in (game.player1, game.player2)]
    prefetch_related_objects([player for _game, player in sides], "user")
    told = [(game, player) for game, player in sides if _is_told(player, actor)]
    create_all([Notice(game=game, recipient=player.account, kind=kind) for game, player in told])


def _is_told(player: Player, actor: Player | None) -> bool:
    return player != actor and player.can_sign_in and player.account.wants_email


def send_due_notices() -> None:
    due = Notice.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for notice in due.select_related("game", "recipient")[:200]:
        if not _claim(notice):
            continue
        try:
            _send(notice)
        except OSError as error:
            logger.warning("Could not send the %s: %s", notice, error)
            if notice.attempts + 1 < MAX_ATTEMPTS:
                # The server is probably down for the rest too.
                return
        notice.delete()


def _claim(notice: Notice) -> bool:
    """Books the next attempt first, so that a second sweep leaves this one alone."""
    return bool(
        Notice.objects.filter(pk=notice.pk, attempts=notice.attempts).update(
            attempts=notice.attempts + 1, due_at=timezone.now() + FIRST_RETRY * 2**notice.attempts
        )
    )


def _send(notice: Notice) -> None:
    game, site = notice.game, SiteSettings.load()
    asks = notice.kind == Notice.Kind.CONFIRM
    if asks and not (game.is_pending and game.player2.user == notice.recipient):
        return
    context = {"notice": notice, "game": game, "site": site, "home": site_link("")}
    subject, template = f"{notice.get_kind_display()}: {game}", "games/notice.txt"
    if notice.kind == Notice.Kind.IMPORTED:
        games = Game.objects.imported_against(notice.recipient.player).filter(batch=game.batch_id)
        if not (count := games.count()):
            return
        subject, template = notice.get_kind_display(), "games/imported_notice.txt"
        context["games"] = count
    send_mail(
        subject=f"[{site.name}] {subject}",
        message=render_to_string(template, context),
        from_email=None,
        recipient_list=[notice.recipient.email],
    )
    if asks:
        unseen = Game.objects.pending().filter(pk=game.pk, player2=game.player2, seen_at=None)
        unseen.update(seen_at=timezone.now())
