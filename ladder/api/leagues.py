"""API routes for leagues and their tables."""

from datetime import date
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema

from events.display.leagues import LeagueRow, league_rows, totals_of
from events.models import League
from ladder.api.paging import Page, Paging
from ladder.api.schemas import Ref

router = Router(tags=["leagues"])


class LeagueOut(Ref):
    club: Ref | None
    starts_on: date
    ends_on: date
    best_of: int
    is_finished: bool


class LeagueResultOut(Schema):
    event: Ref
    place: int
    players: int
    points: float
    counts: bool


class LeagueRowOut(Schema):
    rank: int
    player: Ref
    points: float
    results: list[LeagueResultOut]

    @staticmethod
    def resolve_results(row: LeagueRow) -> list[dict[str, Any]]:
        return [
            score._asdict() | {"event": event, "points": float(score.points), "counts": counts}
            for counts, results in ((True, row.counting), (False, row.dropped))
            for event, score in results
        ]


@router.get("leagues", response=Page[LeagueOut])
def list_leagues(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    return paging.page(League.objects.select_related("club"))


@router.get("leagues/{slug:slug}/table", response=Page[LeagueRowOut])
def get_league_table(request: HttpRequest, slug: str, paging: Query[Paging]) -> dict[str, Any]:
    league = get_object_or_404(League, slug=slug)
    page = paging.page_of_list(totals_of(league))
    return page | {"items": league_rows(league, page["items"])}
