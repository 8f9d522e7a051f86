"""An organizer's forms for a league that is played in any order."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from core.fields import DayField, NameField
from events.forms.event import DAY_LIMITS
from events.models import Fixture
from events.notices.fixtures import ruling_in_words


class SettleFixtureForm(EditForm, forms.Form):
    ruling = forms.ChoiceField(label=_("Outcome"), required=False)
    due_on = DayField(label=_("Due by"), validators=DAY_LIMITS)

    def __init__(self, data: Any, *, fixture: Fixture) -> None:
        super().__init__(data, initial={"ruling": fixture.ruling, "due_on": fixture.due_on})
        choices = [(it, ruling_in_words(fixture, it)) for it in ("", *Fixture.Ruling.values)]
        self.fields["ruling"].choices = choices  # type: ignore[attr-defined]


class SeasonForm(forms.Form):
    name = NameField(label=_("Name"))
    starts_on = DayField(label=_("First day"), validators=DAY_LIMITS)
    ends_on = DayField(label=_("Last day"), validators=DAY_LIMITS)
