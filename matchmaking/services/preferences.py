"""Switching challenges off, blocking someone, and the calendar feed's secret address."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from matchmaking.models import Block, Challenge, PlayPreferences
from matchmaking.services.challenges import turn_down_challenge
from players.models import Player, SiteSettings
from players.models.site import new_key


def switch_challenges(*, on: bool, actor: Player) -> None:
    PlayPreferences.objects.update_or_create(user=actor.account, defaults={"takes_challenges": on})


@transaction.atomic
def block_player(*, player: Player, actor: Player) -> None:
    """What they had arranged is declined or called off, in the usual words."""
    if player == actor:
        raise ValidationError(_("Choose someone else."))
    for challenge in Challenge.objects.between(actor, player).to_come(SiteSettings.load().today()):
        turn_down_challenge(challenge=challenge, actor=actor)
    Block.objects.get_or_create(player=actor, blocked=player)


def unblock_player(*, player: Player, actor: Player) -> None:
    actor.blocks.filter(blocked=player).delete()


def switch_calendar(*, on: bool, actor: Player) -> None:
    """Switching it on makes a new address, and the old one stops working."""
    key = {"calendar_key": new_key() if on else ""}
    PlayPreferences.objects.update_or_create(user=actor.account, defaults=key)
