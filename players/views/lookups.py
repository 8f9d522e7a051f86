"""Looks up the player that a URL names."""

from django.db.models import QuerySet

from core.prepared import prepared
from core.views import one_or_404
from players.models import Player


def player_or_404(slug: str) -> Player:
    """The slug of a merged duplicate leads to the player who was kept."""
    return one_or_404(_approved_player(slug)).survivor


@prepared
def _approved_player(slug: str) -> QuerySet[Player]:
    return Player.objects.exclude(user__awaiting_approval=True).filter(slug=slug)
