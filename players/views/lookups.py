"""Looks up the player that a URL names."""

from django.shortcuts import get_object_or_404

from players.models import Player


def player_or_404(slug: str) -> Player:
    """The slug of a merged duplicate leads to the player who was kept."""
    approved = Player.objects.exclude(user__awaiting_approval=True)
    return get_object_or_404(approved, slug=slug).survivor
