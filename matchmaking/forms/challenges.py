"""A challenge's terms, another day for it, and who may challenge."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from core.fields import DayField, NameField, WholeNumberField
from games.details import MAX_POINTS
from games.forms.game import RankedField
from games.models import GameSystem
from matchmaking.models.challenge import MAX_NOTE_LENGTH
from matchmaking.services.challenges import Terms
from players.forms.picker import PlayerField, PlayerPicker
from players.models import Club


class TermsForm(forms.Form):
    day = DayField(label=_("Day"))
    points = WholeNumberField(
        label=_("Points size"), min_value=1, max_value=MAX_POINTS, required=False
    )
    ranked = RankedField(label=_("Kind of game"), initial=False)
    note = NameField(
        label=_("Note"),
        help_text=_("Where and when, say."),
        max_length=MAX_NOTE_LENGTH,
        required=False,
    )

    def __init__(self, data: Any, *, system: GameSystem, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.system = system
        if not system.uses_points:
            del self.fields["points"]

    def terms(self) -> Terms:
        given = {name: it for name, it in self.cleaned_data.items() if name != "club"}
        return Terms(system=self.system, **given)


class OpenInvitationForm(TermsForm):
    def __init__(self, data: Any, *, clubs: list[Club], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        by_slug = {club.slug: club for club in clubs}
        self.fields["club"] = forms.TypedChoiceField(
            label=_("To the members of"), choices=by_slug.items(), coerce=by_slug.get
        )


class OtherDayForm(forms.Form):
    day = DayField(label=_("Another day"))


class TakesChallengesForm(EditForm, forms.Form):
    on = forms.BooleanField(
        label=_("Others can challenge me"),
        help_text=_("Off, nobody can book a table with you, and you see no open invitations."),
        required=False,
    )


class BlockForm(forms.Form):
    player = PlayerField(label=_("Block someone"), widget=PlayerPicker(offers_guest=False))
