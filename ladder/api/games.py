"""API routes that read games."""

from typing import Any, Literal

from django.db.models import prefetch_related_objects
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router

from games.listing import NewestFirst
from games.models import Game, GameSystem
from games.models.game import GameQuerySet
from ladder.api.lookups import by_slug, club_or_none
from ladder.api.paging import Page, Paging
from ladder.api.schemas import GameOut
from ratings.stats.game_results import GameResult, with_ratings

router = Router(tags=["games"])


class GameQuery(Paging):
    system: str = Field("", description="A game system's slug")
    club: str = Field("", description="A club's slug")
    status: Literal["counted", "pending", "void"] = "counted"
    ranked: bool | None = None

    def games(self) -> GameQuerySet:
        games = Game.objects.filter(status=self.status)
        if self.system:
            games = games.filter(system=by_slug(GameSystem.objects.all(), "system", self.system))
        if club := club_or_none(self.club):
            games = games.filter(club=club)
        if self.ranked is not None:
            games = games.filter(ranked=self.ranked)
        return games.with_names().newest_first()


@router.get("games", response=Page[GameOut])
def list_games(request: HttpRequest, query: Query[GameQuery]) -> dict[str, Any]:
    """Newest first."""
    page = query.page_of_list(NewestFirst(query.games()))
    prefetch_related_objects(page["items"], "club")
    return page | {"items": with_ratings(page["items"])}


@router.get("games/{int:id}", response=GameOut)
def get_game(request: HttpRequest, id: int) -> GameResult:
    return with_ratings([get_object_or_404(Game.objects.with_names(), pk=id)])[0]
