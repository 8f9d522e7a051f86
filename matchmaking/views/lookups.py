"""Looks up what an address names."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.models import GameSystem
from games.models.system import all_systems
from matchmaking.models import ClubNight
from players.models import Club


def club_at(slug: str) -> Club:
    return get_object_or_404(Club, slug=slug, approved=True)


def night_at(pk: int, nights: QuerySet[ClubNight] | None = None) -> ClubNight:
    nights = ClubNight.objects.all() if nights is None else nights
    return get_object_or_404(nights.select_related("series__club"), pk=pk)


def systems_to_choose(request: HttpRequest, usual: GameSystem | None) -> dict[str, Any]:
    """The context of `system_links`. Its `system` is the one asked for, or else the usual one."""
    systems = [system for system in all_systems() if not system.archived]
    if not systems:
        raise Http404
    asked_for = (system for system in systems if system.slug == request.GET.get("system"))
    system = next(asked_for, usual if usual in systems else systems[0])
    return {"systems": systems, "system": system}
