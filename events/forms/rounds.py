"""Forms for a round's date and scenario, and for moving players and tables."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from core.fields import DayField, WholeNumberField
from events.forms.entries import MAX_TABLE_NUMBER, EntryChoiceField
from events.forms.event import DAY_LIMITS
from events.models import Event
from games.forms.choices import scenario_field
from games.models import Scenario


class ScenarioChoiceForm(EditForm, forms.Form):
    def __init__(
        self, data: Any, *, event: Event, scenario: Scenario | None, **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        if field := scenario_field(
            event.system, keep=scenario, label=_("Scenario"), initial=scenario
        ):
            self.fields["scenario"] = field


class RoundForm(ScenarioChoiceForm):
    played_on = DayField(label=_("Date"), validators=DAY_LIMITS)


class SwapForm(forms.Form):
    def __init__(self, data: Any, *, event: Event) -> None:
        super().__init__(data)
        self.fields["one"] = EntryChoiceField(event, label=_("Swap this player"))
        self.fields["other"] = EntryChoiceField(event, label=_("With this one"))


class MoveTableForm(forms.Form):
    table = WholeNumberField(label=_("Move table"), min_value=1, max_value=MAX_TABLE_NUMBER)
    to = WholeNumberField(label=_("To table"), min_value=1, max_value=MAX_TABLE_NUMBER)
