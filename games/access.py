"""Who may do what to a game. Services enforce it and pages read it, so they cannot disagree."""

from functools import cached_property

from django.db.models import QuerySet

from games.models import Dispute, Game, Proposal
from players.models import Player
from players.roles import admins, club_organizers, organizes


def referees(game: Game) -> QuerySet[Player]:
    """Whom a game goes to: its club's organizers who are not playing, or else the admins."""
    playing = [game.player1_id, game.player2_id]
    local = club_organizers(game.club).exclude(pk__in=playing)
    return local if local.exists() else admins().exclude(pk__in=playing)


class GameAccess:
    def __init__(self, game: Game, player: Player | None) -> None:
        self.game = game
        self.player = player

    @cached_property
    def dispute(self) -> Dispute | None:
        return self.game.disputes.filter(open=True).first()

    @cached_property
    def proposal(self) -> Proposal | None:
        return self.game.proposals.filter(open=True).first()

    @cached_property
    def plays(self) -> bool:
        return self.player is not None and self.game.is_played_by(self.player)

    @cached_property
    def organizes(self) -> bool:
        return self.player is not None and organizes(self.player, self.game.club)

    @property
    def is_concerned(self) -> bool:
        """Those who may read the reasons that people gave."""
        return self.plays or self.organizes

    @cached_property
    def may_rule(self) -> bool:
        """Organizers decide others' games, and their own only when there is nobody else to ask."""
        if self.player is None or self.game.managed or not self.organizes:
            return False
        if not self.plays:
            return True
        opponent = self.game.opponent_of(self.player)
        return opponent.user_id is None and not referees(self.game).exists()

    @property
    def may_confirm(self) -> bool:
        return self.game.is_pending and self.player == self.game.player2

    @property
    def may_edit(self) -> bool:
        """Until a game counts it is its recorder's, to edit or withdraw."""
        return self.game.is_pending and self.player == self.game.player1

    @property
    def may_propose(self) -> bool:
        return self.plays and self.game.is_counted and not self.game.managed

    @property
    def may_change(self) -> bool:
        return self.may_edit or self.may_propose or (self.may_rule and not self.game.is_void)

    @property
    def may_change_players(self) -> bool:
        """Nobody can put a counted game on the record of a third player but an organizer."""
        return self.may_edit or (self.may_rule and not self.plays)

    @property
    def may_dispute(self) -> bool:
        """An event's game too, if the opponent imported it: no table was ever agreed."""
        game = self.game
        is_their_word = self.player is not None and game.vouched_by == game.opponent_of(self.player)
        is_imported = self.plays and game.is_counted and game.asked_at is not None and is_their_word
        is_open = self.may_confirm or self.may_propose or is_imported
        return is_open and self.dispute is None

    @property
    def may_withdraw_dispute(self) -> bool:
        """A pending game's dispute is withdrawn by confirming it."""
        raised = self.dispute is not None and self.dispute.raised_by == self.player
        return raised and self.game.is_counted

    @property
    def may_approve(self) -> bool:
        if self.game.managed:
            return self.organizes and not self.plays and self.dispute is not None
        return self.may_rule and (self.game.is_pending or self.dispute is not None)

    @property
    def may_restore(self) -> bool:
        """A game between two who were then merged would be one against oneself."""
        game = self.game
        return self.may_rule and game.is_void and game.player1.survivor != game.player2.survivor

    @property
    def made_proposal(self) -> bool:
        return self.proposal is not None and self.proposal.raised_by == self.player

    @property
    def may_accept_proposal(self) -> bool:
        answers = self.plays and not self.made_proposal
        return self.proposal is not None and (answers or self.may_rule)
