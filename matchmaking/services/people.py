"""What becomes of someone's arranged games when they are merged, or delete their account."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from matchmaking.models import Block, Challenge, SignUp
from matchmaking.services.challenges import turn_down_challenge
from matchmaking.services.sign_ups import drop_out
from players.models import Player, SiteSettings

# Each as the model, and its field that points at a player.
_LINKS: dict[str, tuple[Any, str]] = {
    "sign_ups": (SignUp, "player"),
    "challenges_made": (Challenge, "challenger"),
    "challenges_received": (Challenge, "opponent"),
    "blocks": (Block, "player"),
    "blocked_by": (Block, "blocked"),
}


def hand_over_plans(duplicate: Player, kept: Player) -> dict[str, list[int]]:
    """Returns what moved. What both have, or have with each other, stays with the duplicate."""
    twice = duplicate.sign_ups.filter(night__in=kept.sign_ups.values("night"))
    between = Challenge.objects.between(duplicate, kept)
    _call_off(duplicate, twice, between)
    blocked_too = Block.objects.filter(blocked=kept).values("player")
    staying = {
        "sign_ups": Q(pk__in=twice),
        "challenges_made": Q(opponent=kept),
        "challenges_received": Q(challenger=kept),
        "blocks": Q(blocked=kept) | Q(blocked__in=kept.blocks.values("blocked")),
        "blocked_by": Q(player=kept) | Q(player__in=blocked_too),
    }
    moved = {
        name: list(
            model.objects.filter(~staying[name], **{field: duplicate}).values_list("pk", flat=True)
        )
        for name, (model, field) in _LINKS.items()
    }
    move_plans(moved, duplicate, kept)
    return moved


def move_plans(ids: Mapping[str, list[int]], giver: Player, taker: Player) -> None:
    for name, (model, field) in _LINKS.items():
        model.objects.filter(pk__in=ids.get(name, []), **{field: giver}).update(**{field: taker})


def forget_plans(player: Player) -> None:
    """For a deleted account or guest. Where they were on past nights is personal too."""
    # First, because the news that a game is off would quote them.
    Challenge.objects.filter(challenger=player).update(note="")
    _call_off(player, player.sign_ups.all(), Challenge.objects.of(player))
    for model, field in _LINKS.values():
        model.objects.filter(**{field: player}).delete()


def _call_off(player: Player, sign_ups: QuerySet[SignUp], challenges: QuerySet[Challenge]) -> None:
    for sign_up in sign_ups.filter(night__ends_at__gt=timezone.now()):
        drop_out(night=sign_up.night, player=player, actor=player)
    for challenge in challenges.filter(day__gte=SiteSettings.load().today()):
        turn_down_challenge(challenge=challenge, actor=player)
