"""Forms for a club and its members."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from core.fields import NameField, ParagraphField
from players.forms.picker import PlayerField
from players.models import Club, Player
from players.models.club import NAME_IS_TAKEN
from players.roles import clubs_organized_by


class ClubForm(EditForm, forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ["name", "location", "description"]
        field_classes = {"name": NameField, "location": NameField, "description": ParagraphField}
        widgets = {"description": forms.Textarea(attrs={"rows": 4})}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Club.objects.filter(name__iexact=name).exclude(pk=self.instance.pk).exists():
            raise ValidationError(NAME_IS_TAKEN)
        return name


class AddMemberForm(forms.Form):
    player = PlayerField(label=_("Add a member"))


def organized_club_field(organizer: Player, *, label: Any) -> forms.Field | None:
    """One of their clubs. An admin can choose any or none, and has no field where there is none."""
    own = clubs_organized_by(organizer)
    clubs = Club.objects.filter(approved=True) if organizer.is_admin else own
    if not clubs.exists():
        return None
    return forms.ModelChoiceField(
        clubs,
        label=label,
        empty_label=_("No club") if organizer.is_admin else None,
        required=not organizer.is_admin,
        initial=own.first(),
    )
