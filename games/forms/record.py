"""The form for recording a new game."""

import hashlib
import secrets
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.choice_fields import PreparedChoiceField
from games.forms.game import GameForm
from games.models import GameSystem
from games.queries import FormDefaults
from players.roles import clubs_organized_by


class RecordForm(GameForm):
    system = PreparedChoiceField(
        GameSystem.objects.filter(archived=False),
        label=gettext_lazy("Game system"),
        to_field_name="slug",
        empty_label=None,
        widget=forms.RadioSelect,
    )
    token = forms.CharField(max_length=64, widget=forms.HiddenInput)

    def __init__(
        self,
        data: Any,
        *,
        system: GameSystem,
        habits: FormDefaults,
        for_others: bool,
        **kwargs: Any,
    ) -> None:
        actor, armies = habits.player, [] if for_others else habits.army_ids(system)
        me = None if for_others else actor
        super().__init__(data, system=system, me=me, recent_armies=armies, **kwargs)
        if me:
            self.fields["player2"].widget.familiar = habits.opponents()
        elif not actor.is_admin:
            self.fields["club"] = forms.ModelChoiceField(
                clubs_organized_by(actor), label=_("Club"), empty_label=None
            )
        self.initial = {
            "token": secrets.token_urlsafe(),
            "played_on": self.today,
            "ranked": False,
            "army1": armies[0] if armies else None,
            "points": habits.points(system),
            "club": habits.club(),
            **self.initial,
            "system": system.slug,
        }

    def submission(self) -> str:
        """Equal for a form sent twice; different if someone went back and changed it."""
        # A guest has no id the first time and may have one the second, so players go as picked.
        picks = [self[side].data for side in ("player1", "player2") if side in self.fields]
        sent = self.details().to_json() | {"player1": None, "player2": None}
        fingerprint = (self.cleaned_data["token"], self.game_system.pk, picks, sorted(sent.items()))
        return hashlib.sha256(repr(fingerprint).encode()).hexdigest()
