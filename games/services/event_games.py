"""Games that belong to an event. The event decides who may do this, and when."""

from datetime import datetime

from games.details import GameDetails, check_details
from games.models import Game, GameSystem, Notice, Result
from games.notices import notify
from games.services.saving import audited_change, mark_counted, set_details
from players.models import Player, SiteSettings
from players.roles import organizes

_ONE_PERSONS_WORD = (Game.Basis.ORGANIZER, Game.Basis.ALONE, Game.Basis.UNCONTESTED)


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
    previous = GameDetails.of(game) if game else None
    check_details(details, system, today=SiteSettings.load().today(), previous=previous)
    if game and (previous, game.played_at) == (details, played_at):
        return game
    action = "corrected" if game else "recorded"
    game = game or Game(system=system, managed=True, recorded_by=actor)
    is_new_outcome = previous is not None and _outcome(previous) != _outcome(details)
    with audited_change(game, action, actor=actor):
        if is_new_outcome:
            # If its importer played in it, the opponent has this result to check too.
            game.seen_at = None
        set_details(game, details, played_at=played_at)
        if is_new_outcome or not game.is_void:
            mark_counted(game, basis, vouched_by=vouched_by)
    players = [game.player1, game.player2]
    if is_new_outcome:
        _settle_dispute(game, actor)
        notify(Notice.Kind.CHANGED, game, players, actor=actor)
    elif not previous and basis in _ONE_PERSONS_WORD and actor and not organizes(actor, game.club):
        # Anyone can run a casual event, and enter others in it who know nothing of it.
        notify(Notice.Kind.RECORDED, game, players, actor=actor)
    return game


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
