"""Switching challenges off, blocking someone, and the calendar feed's secret address."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from matchmaking import notices
from matchmaking.models import Block, Challenge, PlayPreferences
from matchmaking.services.challenges import turn_down_challenge
from matchmaking.services.locking import lock_roll
from matchmaking.services.seating import clear_table
from players.models import Player, SiteSettings
from players.models.site import new_key


def switch_challenges(*, on: bool, actor: Player) -> None:
    PlayPreferences.objects.update_or_create(user=actor.account, defaults={"takes_challenges": on})


@transaction.atomic
def block_player(*, player: Player, actor: Player) -> bool:
    """Returns whether they had a game arranged, which is called off in the usual words."""
    if player == actor:
        raise ValidationError(_("Choose someone else."))
    challenges = Challenge.objects.between(actor, player).to_come(SiteSettings.load().today())
    for challenge in challenges:
        turn_down_challenge(challenge=challenge, actor=actor)
    theirs = player.sign_ups.filter(night__ends_at__gt=timezone.now())
    tables = theirs.filter(table__sign_ups__player=actor)
    for shared in tables:
        roll = lock_roll(shared.night)
        notices.nights.tell_of_no_game(roll.night, clear_table(roll, shared.table), actor=actor)
    Block.objects.get_or_create(player=actor, blocked=player)
    return bool(tables) or any(it.state == Challenge.State.AGREED for it in challenges)


def unblock_player(*, player: Player, actor: Player) -> None:
    actor.blocks.filter(blocked=player).delete()


def switch_calendar(*, on: bool, actor: Player) -> None:
    """Switching it on makes a new address, and the old one stops working."""
    key = {"calendar_key": new_key() if on else ""}
    PlayPreferences.objects.update_or_create(user=actor.account, defaults=key)
