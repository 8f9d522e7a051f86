"""Looks up the game system that a URL names."""

from django.http import Http404

from games.models import GameSystem
from games.models.system import all_systems


def system_or_404(slug: str) -> GameSystem:
    if system := next((it for it in all_systems() if it.slug == slug), None):
        return system
    raise Http404
