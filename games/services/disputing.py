"""Raising and withdrawing a dispute. Approving, correcting or voiding the game settles one."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from games.access import referees
from games.models import Dispute, Game, Notice
from games.notices import notify
from games.services.saving import audited_change, clean_reason, lock_game, require
from players.models import Player


@transaction.atomic
def dispute_game(*, game: Game, actor: Player, reason: str) -> Dispute:
    access = lock_game(game, actor=actor, for_dispute=True)
    game = access.game
    require(access.plays, _("Only a game's players can dispute it."))
    if access.dispute:
        raise ValidationError(_("This game is already disputed."))
    if not access.may_dispute:
        raise ValidationError(_("This game does not count, so there is nothing to dispute."))
    reason = clean_reason(reason, required=True)
    with audited_change(game, "disputed", actor=actor, reason=reason):
        dispute = game.disputes.create(raised_by=actor, reason=reason)
    notify(Notice.Kind.DISPUTED, game, [game.opponent_of(actor), *referees(game)], actor=actor)
    return dispute


@transaction.atomic
def withdraw_dispute(*, game: Game, actor: Player, revision: int | None = None) -> None:
    access = lock_game(game, actor=actor, revision=revision, for_dispute=True)
    require(access.may_withdraw_dispute, _("Only whoever raised a dispute can withdraw it."))
    with audited_change(access.game, "dispute withdrawn", actor=actor):
        access.game.disputes.update(open=False)
