"""API routes that record, confirm and dispute a game."""

from typing import Annotated

from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Header, Schema, Status

from events.services.league_games import count_for_league
from games.models import Game
from games.services.confirming import confirm_game
from games.services.disputing import dispute_game
from games.services.recording import record_game
from games.services.saving import MAX_REASON
from ladder.api.auth import bearer, personal_token
from ladder.api.game_input import GameIn, StrictSchema
from ladder.api.games import router
from ladder.api.idempotency import only_once
from ladder.api.schemas import GameOut
from ratings.stats.game_results import GameResult, with_ratings


class IdempotencyHeader(Schema):
    key: Annotated[str, Field(max_length=255)] = Field(
        "", alias="Idempotency-Key", description="Sent again with the same key, it is done once"
    )


class ConfirmIn(StrictSchema):
    as_casual: bool = False
    revision: int | None = Field(None, description="Refused if the game has changed since")


class DisputeIn(StrictSchema):
    reason: str = Field(min_length=1, max_length=MAX_REASON)


# On the reading routes' router, because two routers cannot share a path.
@router.post("games", response={201: GameOut}, auth=personal_token)
def record(
    request: HttpRequest, game: GameIn, once: Header[IdempotencyHeader]
) -> Status[GameResult]:
    """Your own game or, for a club's organizer, any game at that club."""

    @transaction.atomic
    def write() -> Game:
        system, actor = game.game_system(), bearer(request)
        details = game.details(system, actor)
        recorded = record_game(
            system=system, details=details, actor=actor, another_game=game.another_game
        ).game
        if league := game.league_event():
            count_for_league(event=league, game=recorded, actor=actor, tells=False)
        return recorded

    return Status(201, _result(only_once(request, once.key, game, write)))


@router.post("games/{int:id}/confirm", response=GameOut, auth=personal_token)
def confirm(
    request: HttpRequest, id: int, once: Header[IdempotencyHeader], answer: ConfirmIn | None = None
) -> GameResult:
    """As the opponent in a game that waits for you."""
    game, terms = get_object_or_404(Game, pk=id), answer or ConfirmIn.model_validate({})

    def write() -> Game:
        return confirm_game(game=game, actor=bearer(request), **terms.dict())

    return _result(only_once(request, once.key, terms, write))


@router.post("games/{int:id}/dispute", response=GameOut, auth=personal_token)
def dispute(
    request: HttpRequest, id: int, once: Header[IdempotencyHeader], answer: DisputeIn
) -> GameResult:
    game = get_object_or_404(Game, pk=id)

    def write() -> Game:
        return dispute_game(game=game, actor=bearer(request), reason=answer.reason).game

    return _result(only_once(request, once.key, answer, write))


def _result(game: Game) -> GameResult:
    return with_ratings([get_object_or_404(Game.objects.with_names(), pk=game.pk)])[0]
