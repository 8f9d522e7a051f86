"""What happens to an account across apps."""

import secrets

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from events.services.forgetting import take_out_of_events
from games.services.correcting import void_games_of
from games.services.forgetting import erase_words_of
from players.audit import audit
from players.models import Club, Invitation, Player
from players.services.people import require_another_admin, suspend_account


@transaction.atomic
def delete_account(*, player: Player, actor: Player) -> None:
    """Leaves an anonymous player with the same games, so that nobody else's rating moves."""
    user = player.account
    if actor != player and not (actor.is_admin and not user.is_active):
        raise PermissionDenied(_("An account in use can only be deleted by its owner."))
    require_another_admin(user)
    erase_words_of(player)
    take_out_of_events(player)
    Club.objects.filter(approved=False, memberships__player=player).delete()
    Invitation.objects.filter(created_by=player).delete()
    player.memberships.all().delete()
    tag = secrets.token_hex(4)
    player.set_name(_("Former player %s") % tag[:4])
    player.slug, player.user, player.anonymous = f"former-{tag}", None, True
    player.save()
    user.delete()
    audit("account deleted", player, actor=actor)


@transaction.atomic
def suspend(*, player: Player, void_games: bool, actor: Player) -> int:
    """Returns how many games were voided with it."""
    suspend_account(user=player.account, actor=actor)
    return void_games_of(player=player, actor=actor) if void_games else 0
