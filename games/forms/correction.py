"""Forms for correcting, disputing and voiding a game."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from core.fields import ParagraphField
from games.access import GameAccess
from games.details import GameDetails
from games.forms.game import GameForm
from games.models import Result
from games.services.saving import MAX_REASON
from players.models import Player


class RevisionForm(forms.Form):
    """Says which version of a game an answer is for."""

    revision = forms.IntegerField(widget=forms.HiddenInput)


class VoidForm(RevisionForm):
    reason = ParagraphField(label=gettext_lazy("Why"), max_length=MAX_REASON, required=False)


class DisputeForm(forms.Form):
    reason = ParagraphField(label=gettext_lazy("What is wrong?"), max_length=MAX_REASON)


class CorrectionForm(GameForm, VoidForm):
    def __init__(self, data: Any, *, access: GameAccess, actor: Player, **kwargs: Any) -> None:
        game = access.game
        previous = GameDetails.of(game).seen_by(actor)
        me = actor if access.plays else None
        super().__init__(data, system=game.system, me=me, previous=previous, **kwargs)
        if not access.may_change_players:
            del self.fields["player2"]
        if access.may_edit:
            del self.fields["reason"]
        overruled = (
            previous.score1 is not None
            and previous.score2 is not None
            and previous.result != Result.from_scores(previous.score1, previous.score2)
        )
        defaults = {"revision": game.revision, "overrules_vp": overruled}
        self.initial = vars(previous) | defaults | dict(self.initial)
