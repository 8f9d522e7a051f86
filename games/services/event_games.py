"""Games that belong to an event. The event decides who may do this, and when."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from games.details import GameDetails, check_details
from games.models import Game, GameSystem, Notice, Result
from games.notices import notify, notify_of_new_games
from games.services.saving import audited_change, mark_counted, save_new_games, set_details
from players.models import Player, SiteSettings
from players.roles import organizes

_ONE_PERSONS_WORD = (Game.Basis.ORGANIZER, Game.Basis.ALONE, Game.Basis.UNCONTESTED)


class NewGame(NamedTuple):
    details: GameDetails
    played_at: datetime
    basis: str
    vouched_by: Player | None


def save_managed_game(
    game: Game | None,
    *,
    system: GameSystem,
    details: GameDetails,
    played_at: datetime,
    basis: str,
    vouched_by: Player | None,
    actor: Player | None,
) -> Game:
    """It counts at once. Call it inside a transaction that holds the event's lock."""
    if game is None:
        new = NewGame(details, played_at, basis, vouched_by)
        return record_managed_games([new], system=system, actor=actor)[0]
    previous = GameDetails.of(game)
    check_details(details, system, today=SiteSettings.load().today(), previous=previous)
    if (previous, game.played_at) == (details, played_at):
        return game
    is_new_outcome = _outcome(previous) != _outcome(details)
    with audited_change(game, "corrected", actor=actor):
        if is_new_outcome:
            # If its importer played in it, the opponent has this result to check too.
            game.seen_at = None
        set_details(game, details, played_at=played_at)
        if is_new_outcome or not game.is_void:
            mark_counted(game, basis, vouched_by=vouched_by)
    if is_new_outcome:
        _settle_dispute(game, actor)
        notify(Notice.Kind.CHANGED, game, [game.player1, game.player2], actor=actor)
    return game


def record_managed_games(
    new: Sequence[NewGame], *, system: GameSystem, actor: Player | None
) -> list[Game]:
    """They count at once. Call it inside a transaction that holds the event's lock."""
    today, games = SiteSettings.load().today(), []
    for it in new:
        check_details(it.details, system, today=today)
        games.append(game := Game(system=system, managed=True, recorded_by=actor))
        set_details(game, it.details, played_at=it.played_at)
        mark_counted(game, it.basis, vouched_by=it.vouched_by)
    save_new_games(games, "recorded", actor=actor)
    if actor and (unagreed := [game for game in games if game.basis in _ONE_PERSONS_WORD]):
        # Anyone can run a casual event, and enter others in it who know nothing of it.
        trusted = {club for club in {game.club for game in unagreed} if organizes(actor, club)}
        unknown = [game for game in unagreed if game.club not in trusted]
        notify_of_new_games(Notice.Kind.RECORDED, unknown, actor=actor)
    return games


def void_managed_game(game: Game, *, actor: Player) -> None:
    with audited_change(game, "voided", actor=actor):
        game.status = Game.Status.VOID
    _settle_dispute(game, actor)


def _outcome(details: GameDetails) -> tuple[object, ...]:
    return details.result, details.score1, details.score2


def _settle_dispute(game: Game, actor: Player | None) -> None:
    """An organizer who plays settles one by giving up the win, and not by changing the VP."""
    winner = {Result.WIN: game.player1, Result.LOSS: game.player2}.get(Result(game.result))
    keeps_own_win = game.is_counted and winner is not None and winner == actor
    if not keeps_own_win and game.disputes.filter(open=True).update(open=False):
        notify(Notice.Kind.CHANGED, game, [game.player1, game.player2], actor=actor)
