"""Forms for a league's settings and its events."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from core.fields import DayField, NameField, WholeNumberField
from events.forms.event import DAY_LIMITS
from events.models import Event, League
from players.forms.club import organized_club_field
from players.models import Player

MAX_EVENTS_OFFERED = 300


class LeagueForm(EditForm, forms.Form):
    name = NameField(label=_("Name"))
    starts_on = DayField(label=_("From"), validators=DAY_LIMITS)
    ends_on = DayField(label=_("To"), validators=DAY_LIMITS)
    best_of = WholeNumberField(
        label=_("Events that count"),
        help_text=_("Each player's best this many."),
        min_value=1,
        max_value=1000,
        initial=3,
    )

    def __init__(self, data: Any, *, actor: Player, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.edits_stored_values = "id" in self.initial
        if field := organized_club_field(actor, label=_("Run by")):
            self.fields["club"] = field

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors and values["ends_on"] < values["starts_on"]:
            self.add_error("ends_on", _("The last day cannot be before the first."))
        return values


class LegsForm(EditForm, forms.Form):
    """The league's own events, and the others between its dates."""

    shown_name = "legs_shown"

    def __init__(self, data: Any, *, league: League) -> None:
        super().__init__(data)
        tops = dict(league.legs.values_list("event", "top"))
        events = Event.objects.public().select_related("system")
        in_season = events.filter(starts_on__range=(league.starts_on, league.ends_on))
        offered = in_season.order_by("-starts_on").values("pk")[:MAX_EVENTS_OFFERED]
        self.events = list(events.filter(Q(pk__in=tops) | Q(pk__in=offered)).order_by("starts_on"))
        for event in self.events:
            self.fields[f"in{event.pk}"] = forms.BooleanField(
                label=event.name, initial=event.pk in tops, required=False
            )
            self.fields[f"top{event.pk}"] = WholeNumberField(
                label=_("Top score of %s") % event,
                min_value=1,
                max_value=100_000,
                initial=tops.get(event.pk, 100),
                required=False,
            )

    def rows(self) -> list[tuple[Event, forms.BoundField, forms.BoundField]]:
        return [(event, self[f"in{event.pk}"], self[f"top{event.pk}"]) for event in self.events]

    def tops(self) -> dict[Event, int | None]:
        """Of the rows that the page showed."""
        values = self.cleaned_data
        return {
            event: (values[top.name] or 100) if values[chosen.name] else None
            for event, chosen, top in self.rows()
            if top.name in self.data
        }
