"""API routes for events: their rounds, standings and army lists."""

from datetime import date, datetime
from typing import Any, Literal

from django.db.models import Prefetch
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from events.display.standings import StandingsRow, standing_rows
from events.models import Event, Pairing, Round
from events.queries import lists_for, with_counts
from ladder.api.paging import Page, Paging
from ladder.api.schemas import Ref

router = Router(tags=["events"])


class EventOut(Ref):
    state: Literal["coming", "running", "finished"]
    system: Ref
    club: Ref | None
    starts_on: date
    ends_on: date
    venue: str
    description: str = Field(description="Markdown")
    points: int | None
    capacity: int | None
    players: int
    ranked: bool
    good_v_evil: bool
    format: str = Field(json_schema_extra={"enum": [*Event.Format.values]})
    cut_size: int = Field(description="0 with no top cut")
    takes_lists: bool
    lists_are_public: bool
    planned_rounds: int
    scoring: str = Field(alias="preset")
    tiebreakers: list[str] = Field(alias="tiebreakers_in_use")


class TableOut(Schema):
    table: int | None = Field(description="Null for a bye")
    player1: Ref = Field(alias="entry1.player")
    player2: Ref | None = Field(None, alias="entry2.player")
    ending: Literal["played", "conceded", "forfeit", "bye", ""] = Field(
        description="Empty while the table is out"
    )
    result: Literal["win", "draw", "loss"] | None = Field(
        None, alias="game.result", description="Player 1's, where a game was played"
    )
    score1: int | None = Field(None, alias="game.score1")
    score2: int | None = Field(None, alias="game.score2")
    forfeited1: bool
    forfeited2: bool
    first_is_good: bool | None
    scenario: str | None = Field(None, alias="scenario_in_play.name")
    game_id: int | None


class RoundOut(Ref):
    number: int
    played_on: date
    scenario: str | None
    bracket_size: int | None = Field(description="In single elimination; 2 is the final")
    clock_ends_at: datetime | None = Field(description="While the clock runs")
    tables: list[TableOut]


class ListOut(Schema):
    player: Ref = Field(alias="entry.player")
    army: str | None = Field(None, alias="army.name")
    is_evil: bool = Field(description="The second list of a Good-against-Evil event")
    approved: bool
    text: str


class StandingOut(Schema):
    rank: int | None = Field(alias="line.place", description="Null for a ringer")
    player: Ref = Field(alias="entry.player")
    points: int = Field(alias="line.points")
    wins: int = Field(alias="line.wins")
    draws: int = Field(alias="line.draws")
    losses: int = Field(alias="line.losses")
    vp_for: float = Field(alias="line.vp_for")
    vp_against: float = Field(alias="line.vp_against")
    sos: float = Field(alias="line.sos")
    extended_sos: float = Field(alias="line.extended_sos")
    tiebreakers: dict[str, float] = Field(description="The event's own, in order")
    dropped: bool
    rating: int = Field(alias="rating.value", description="When the event began")
    rating_change: int | None = Field(alias="change", description="Null in a casual event")
    performance: int | None

    @staticmethod
    def resolve_tiebreakers(row: StandingsRow) -> dict[str, float]:
        return {figure.key: float(figure.value) for figure in row.tiebreakers}

    @staticmethod
    def resolve_dropped(row: StandingsRow) -> bool:
        return not row.entry.is_in


class EventQuery(Paging):
    state: Literal["coming", "running", "finished"] | None = None


@router.get("events", response=Page[EventOut])
def list_events(request: HttpRequest, query: Query[EventQuery]) -> dict[str, Any]:
    """Latest first."""
    events = Event.objects.public().select_related("club")
    events = events.filter(state=query.state) if query.state else events
    return query.page(with_counts(events).order_by("-starts_on", "-id"))


@router.get("events/{slug:slug}", response=EventOut)
def get_event(request: HttpRequest, slug: str) -> Event:
    return get_object_or_404(with_counts(Event.objects.public()), slug=slug)


@router.get("events/{slug:slug}/rounds", response=Page[RoundOut])
def list_rounds(request: HttpRequest, slug: str, paging: Query[Paging]) -> dict[str, Any]:
    """The published ones."""
    rounds = get_object_or_404(Event.objects.public(), slug=slug).rounds.filter(published=True)
    tables = Prefetch("pairings", Pairing.objects.with_names())
    rounds = rounds.select_related("scenario").prefetch_related(tables)
    return paging.page(rounds, lambda page: [_round(round) for round in page])


@router.get("events/{slug:slug}/standings", response=Page[StandingOut])
def get_standings(request: HttpRequest, slug: str, paging: Query[Paging]) -> dict[str, Any]:
    event = get_object_or_404(Event.objects.public(), slug=slug)
    return paging.page_of_list(standing_rows(event) if event.has_started else [])


@router.get("events/{slug:slug}/lists", response=Page[ListOut])
def list_army_lists(request: HttpRequest, slug: str, paging: Query[Paging]) -> dict[str, Any]:
    """Empty, whoever asks, until the event shows its lists."""
    return paging.page(lists_for(get_object_or_404(Event.objects.public(), slug=slug)))


def _round(round: Round) -> dict[str, Any]:
    return {
        "slug": f"round-{round.number}",
        "name": str(round),
        "number": round.number,
        "played_on": round.played_on,
        "bracket_size": round.bracket_size,
        "clock_ends_at": round.clock_ends_at,
        "scenario": round.scenario.name if round.scenario else None,
        "tables": list(round.pairings.all()),
    }
