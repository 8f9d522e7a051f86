"""Who may sign up for a night, challenge whom, and see which challenge."""

from django.db.models import Q, QuerySet

from core.prepared import prepared
from matchmaking.models import Block, Challenge, NightSeries, PlayPreferences
from players.models import Club, Player
from players.models.club import memberships_of
from players.roles import organizes


def is_member(player: Player, club: Club | None) -> bool:
    return any(membership.club == club for membership in memberships_of(player))


def may_come(player: Player, series: NightSeries) -> bool:
    club = series.club
    return not series.members_only or is_member(player, club) or organizes(player, club)


def avoided_by(player: Player) -> set[int]:
    """The ids of those whom they have blocked, and of those who have blocked them."""
    return {pk for pair in _blocks_of(player) for pk in pair} - {player.pk}


@prepared
def _blocks_of(player: Player) -> QuerySet[Block, tuple[int, int]]:
    blocks = Block.objects.filter(Q(player=player) | Q(blocked=player))
    return blocks.values_list("player", "blocked")


def takes_challenges(player: Player) -> bool:
    return player.can_sign_in and not _switched_off(player.account.pk).exists()


@prepared
def _switched_off(user_id: int) -> QuerySet[PlayPreferences]:
    return PlayPreferences.objects.filter(user=user_id, takes_challenges=False)


def may_challenge(player: Player, opponent: Player) -> bool:
    """One answer for every reason, so that it does not give a block away."""
    is_avoided = opponent.pk in avoided_by(player)
    return player != opponent and takes_challenges(opponent) and not is_avoided


def may_see(player: Player, challenge: Challenge) -> bool:
    if player in challenge.players:
        return True
    return is_member(player, challenge.club) and challenge.challenger_id not in avoided_by(player)
