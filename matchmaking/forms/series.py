"""A club's repeating night."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from core.fields import DayField, NameField, WholeNumberField
from events.forms.event import DAY_LIMITS
from matchmaking.models import NightSeries
from matchmaking.models.night import MAX_TABLES

_CLOCK = forms.TimeInput({"type": "time"}, format="%H:%M")


class SeriesForm(EditForm, forms.ModelForm[NightSeries]):
    edited_together = [["closes_days_before", "closing_time"]]

    first_day = DayField(
        label=_("First night"),
        help_text=_("It sets the weekday, and for a monthly night the week of the month."),
        validators=DAY_LIMITS,
    )
    tables = WholeNumberField(
        label=_("Tables"),
        help_text=_("Past two players for each, there is a waiting list."),
        min_value=1,
        max_value=MAX_TABLES,
    )
    closes_days_before = forms.TypedChoiceField(
        label=_("Sign-ups close"),
        choices=[
            (0, _("On the day")),
            (1, _("The day before")),
            (2, _("Two days before")),
            (3, _("Three days before")),
        ],
        coerce=int,
    )

    class Meta:
        model = NightSeries
        fields = [
            *("name", "repeat", "first_day", "start_time", "end_time", "place", "tables"),
            *("closes_days_before", "closing_time", "members_only"),
        ]
        field_classes = {"name": NameField, "place": NameField}
        widgets: dict[str, Any] = {
            "repeat": forms.RadioSelect,
            **dict.fromkeys(("start_time", "end_time", "closing_time"), _CLOCK),
        }
