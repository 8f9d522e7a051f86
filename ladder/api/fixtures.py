"""API routes for leagues that are played in any order."""

from datetime import date
from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from events.display.fixtures import FixtureCard, fixture_cards
from events.models import Event, Fixture
from events.services import rung_challenges
from events.state import EventState
from ladder.api.auth import bearer, personal_token
from ladder.api.game_input import Slug, StrictSchema
from ladder.api.paging import Page, Paging
from ladder.api.schemas import Ref

router = Router(tags=["events"])


class FixtureOut(Schema):
    id: int = Field(alias="fixture.pk")
    player1: Ref = Field(alias="fixture.entry1.player", description="A ladder's challenger")
    player2: Ref = Field(alias="fixture.entry2.player")
    group: str = Field(alias="fixture.entry1.group_name")
    period: int | None = Field(alias="fixture.period")
    points: int | None
    is_open: bool
    due_on: date = Field(alias="fixture.due_on")
    answer_by: date | None = Field(alias="fixture.answer_by", description="Until it is accepted")
    game_id: int | None = Field(None, alias="fixture.played.pk")
    ruling: str = Field(json_schema_extra={"enum": ["", *Fixture.Ruling.values]})
    left_out: str = Field(description="Why its game does not count for the league, if it does not")


class RungChallengeIn(StrictSchema):
    holder: Slug


class RungAnswerIn(StrictSchema):
    answer: Literal["accept", "back_out"] = Field(description="A holder who backs out forfeits")


class RungAnswerOut(Schema):
    fixture: FixtureOut | None = Field(description="Null once its challenger has withdrawn it")


@router.get("events/{slug:slug}/fixtures", response=Page[FixtureOut])
def list_fixtures(request: HttpRequest, slug: str, paging: Query[Paging]) -> dict[str, Any]:
    """An open league's games and a ladder's challenges too. Empty for an event of rounds."""
    state = EventState(_public(slug))
    page = paging.page_of_list(state.fixtures)
    return page | {"items": fixture_cards(page["items"], state)}


@router.post("events/{slug:slug}/challenge", response=FixtureOut, auth=personal_token)
def challenge_for_rung(request: HttpRequest, slug: str, given: RungChallengeIn) -> Any:
    """On a challenge ladder. Sent again, it returns the same challenge."""
    holder = get_object_or_404(_public(slug).entries, player__slug=given.holder)
    made = rung_challenges.challenge_for_rung(holder=holder, actor=bearer(request))
    return _card(made.event, made.pk)


@router.post(
    "events/{slug:slug}/fixtures/{int:id}/reply", response=RungAnswerOut, auth=personal_token
)
def answer_rung_challenge(request: HttpRequest, slug: str, id: int, given: RungAnswerIn) -> Any:
    fixture = get_object_or_404(_public(slug).fixtures, pk=id)
    if given.answer == "accept":
        rung_challenges.accept_rung_challenge(fixture=fixture, actor=bearer(request))
    else:
        rung_challenges.back_out_of_challenge(fixture=fixture, actor=bearer(request))
    return {"fixture": _card(fixture.event, id)}


def _public(slug: str) -> Event:
    return get_object_or_404(Event.objects.public(), slug=slug)


def _card(event: Event, pk: int) -> FixtureCard | None:
    state = EventState(event)
    return next(iter(fixture_cards((it for it in state.fixtures if it.pk == pk), state)), None)
