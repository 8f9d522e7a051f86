"""An event's settings, for creating, copying and editing it."""

import re
from dataclasses import asdict
from datetime import date, datetime
from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from core.edit_forms import EditForm
from core.fields import DayField, NameField, ParagraphField, WholeNumberField
from events.display.standings import TIEBREAKER_NAMES
from events.formats import IN_ANY_ORDER
from events.forms.league_rules import formats_with, rule_fields, rules_from
from events.models import Event
from events.models.event import MAX_PLAYERS, MAX_ROUNDS
from events.scoring import PRESETS
from games.details import MAX_POINTS, vp_problem
from games.forms.game import RankedField
from games.models import GameSystem
from games.play_order import EARLIEST_DAY
from players.models import Club

MAX_TIEBREAKERS = 6
MAX_EVENT_POINTS = 1000
DAY_LIMITS = [MinValueValidator(EARLIEST_DAY), MaxValueValidator(date(2999, 12, 31))]
CUSTOM_POINTS = {
    "major_win": _("Major win"),
    "win": _("Win"),
    "draw": _("Draw"),
    "loss": _("Loss"),
    "major_loss": _("Major loss"),
}
LIST_FIELDS = ["takes_lists", "lists_due", "lists_shown"]
UNPLAYED_ENDINGS = {
    "bye": _("Bye"),
    "forfeit": _("Win by forfeit"),
    "conceded": _("Win by concession"),
}
_UNPLAYED_PARTS = {"points": _("Points"), "vp_for": _("VP for"), "vp_against": _("VP against")}


class RoundListField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(word.isdecimal() and 1 <= int(word) <= MAX_ROUNDS for word in words):
            raise ValidationError(_("List round numbers, such as 1, 2."))
        return sorted(set(map(int, words)))


class EventForm(EditForm, forms.ModelForm[Event]):
    edited_together = [[f"tiebreaker{slot}" for slot in range(MAX_TIEBREAKERS)]]

    starts_on = DayField(label=_("First day"), validators=DAY_LIMITS)
    ends_on = DayField(
        label=_("Last day"),
        help_text=_("If blank, it follows the rounds. A league needs one."),
        validators=DAY_LIMITS,
        required=False,
    )
    description = ParagraphField(
        label=_("Description"),
        help_text=_("Markdown: **bold**, lists, [links](https://…)."),
        max_length=20_000,
        required=False,
    )
    points = WholeNumberField(
        label=_("Points size"), min_value=1, max_value=MAX_POINTS, required=False
    )
    capacity = WholeNumberField(
        label=_("Places"), min_value=2, max_value=MAX_PLAYERS, required=False
    )
    planned_rounds = WholeNumberField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS)
    ranked = RankedField(label=_("Its games are"))
    apart_rounds = RoundListField(
        label=_("Keep clubmates and groups apart in rounds"), max_length=300, required=False
    )

    round_minutes = WholeNumberField(label=_("Minutes a round"), min_value=1, max_value=24 * 60)
    lists_due = forms.DateTimeField(
        label=_("Deadline"),
        help_text=_("With none, lists can be changed until round 1."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        required=False,
    )

    class Meta:
        model = Event
        fields = [
            *("name", "system", "club", "starts_on", "ends_on", "venue", "description", "points"),
            *("capacity", "takes_sign_ups", "ranked", "good_v_evil", "format", "planned_rounds"),
            *("seeded", "pairs_neighbours", "apart_rounds", "scenario_pool", "preset"),
            *("round_minutes", "cut_size", "cut_draws", *LIST_FIELDS),
        ]
        field_classes = {"name": NameField, "venue": NameField}
        widgets = {"format": forms.RadioSelect, "scenario_pool": forms.CheckboxSelectMultiple}

    def __init__(self, data: Any, *, instance: Event, **kwargs: Any) -> None:
        super().__init__(data, instance=instance, **kwargs)
        self.fields["club"] = forms.ModelChoiceField(
            Club.objects.filter(approved=True),
            label=_("Club"),
            empty_label=_("No club"),
            required=False,
        )
        if instance.pk:
            del self.fields["system"]
            self.fields["scenario_pool"] = forms.ModelMultipleChoiceField(
                instance.system.scenarios.filter(retired=False),
                label=_("Scenarios to draw from"),
                help_text=_("With none ticked, any of them."),
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        else:
            del self.fields["scenario_pool"]
            self.fields["system"] = forms.ModelChoiceField(
                GameSystem.objects.filter(archived=False), label=_("Game system"), empty_label=None
            )
        self._add_scoring_fields(instance)
        self.fields |= (rules := rule_fields(instance.rules))
        self._rule_names = list(rules)
        self.game_system = instance.system if instance.pk else self._chosen_system()
        if self.game_system:
            self._leave_out_what_it_lacks(self.game_system)

    def _chosen_system(self) -> GameSystem | None:
        try:
            system: GameSystem | None = self.fields["system"].to_python(self["system"].value())
        except ValidationError:
            return None
        return system

    def _leave_out_what_it_lacks(self, system: GameSystem) -> None:
        """What an event already uses stays, so that it can be switched off."""
        event, unused = self.instance, []
        if not system.uses_points:
            unused += ["points", "points_step"]
        if not (system.has_armies or system.uses_points):
            unused += [] if event.pk and event.good_v_evil else ["good_v_evil"]
            unused += [] if event.pk and event.takes_lists else LIST_FIELDS
        if not system.uses_vp:
            unused += [name for name in self.fields if "_vp_" in name]
            self._offer_no_vp_scoring()
        for name in unused:
            del self.fields[name]

    def _offer_no_vp_scoring(self) -> None:
        """In the widgets alone: with no JavaScript, the form may be another system's."""
        hidden = {name for name, scoring in PRESETS.items() if scoring.needs_vp} - {"custom"}
        hidden |= {name for name in TIEBREAKER_NAMES if name.startswith("vp_")}
        if not self.instance.asks_for_leaders:
            hidden.add("leaders_killed")
        slots = [slot.field for slot in self.tiebreaker_slots()]
        for widget in (field.widget for field in (self.fields["preset"], *slots)):
            widget.choices = [choice for choice in widget.choices if choice[0] not in hidden]
        kept = [name for name in self.instance.tiebreakers if name not in hidden]
        for field, name in zip_longest(slots, kept):
            field.initial = name

    def _add_scoring_fields(self, event: Event) -> None:
        current = asdict(PRESETS["custom"]) | event.scoring_changes
        labels = CUSTOM_POINTS | {
            f"{ending}_{part}": label
            for ending in UNPLAYED_ENDINGS
            for part, label in _UNPLAYED_PARTS.items()
        }
        for name, label in labels.items():
            self.fields[name] = WholeNumberField(
                label=label,
                min_value=0,
                max_value=MAX_POINTS if "_vp_" in name else MAX_EVENT_POINTS,
                initial=current[name],
                required=False,
            )
        choices = [("", "–"), *((key, names[0]) for key, names in TIEBREAKER_NAMES.items())]
        chosen = dict(enumerate(event.tiebreakers))
        for slot in range(MAX_TIEBREAKERS):
            self.fields[f"tiebreaker{slot}"] = forms.ChoiceField(
                label=_("Tiebreaker %d") % (slot + 1),
                choices=choices,
                initial=chosen.get(slot),
                required=False,
            )

    def league_rules(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each with the formats that it applies to."""
        return [
            (self[name], formats_with(name)) for name in self._rule_names if name in self.fields
        ]

    def custom_points(self) -> list[forms.BoundField]:
        return [self[name] for name in CUSTOM_POINTS]

    def unplayed_rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (str(label), [field for field in self if field.name.startswith(f"{ending}_")])
            for ending, label in UNPLAYED_ENDINGS.items()
        ]

    def tiebreaker_slots(self) -> list[forms.BoundField]:
        return [self[f"tiebreaker{slot}"] for slot in range(MAX_TIEBREAKERS)]

    def clean_lists_due(self) -> datetime | None:
        due: datetime | None = self.cleaned_data["lists_due"]
        for check in DAY_LIMITS if due else ():
            check(due and due.date())
        return due

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        values["ends_on"] = values.get("ends_on") or self._day_of_last_round()
        if values.get("starts_on") and values["ends_on"] < values["starts_on"]:
            self.add_error("ends_on", _("The last day cannot be before the first."))
        if values.get("preset") == Event.Preset.CUSTOM:
            self._check_custom_points()
        for name in ("conceded_vp_for", "conceded_vp_against"):
            if self.game_system and (problem := vp_problem(values.get(name), self.game_system)):
                self.add_error(name, problem)
        return values

    def _day_of_last_round(self) -> date | None:
        """A blank last day must not pull the rounds back to the first, unless that has moved."""
        event, first_day = self.instance, self.cleaned_data.get("starts_on")
        last = event.rounds.last() if event.pk and first_day == event.starts_on else None
        return last.played_on if last else first_day

    def _check_custom_points(self) -> None:
        above = MAX_EVENT_POINTS
        for name in CUSTOM_POINTS:
            points = self.cleaned_data.get(name)
            if points is None and name not in self.errors:
                self.add_error(name, _("Custom scoring needs all five values."))
            elif points is not None and points > above:
                self.add_error(name, _("This cannot be worth more than a better result."))
            above = above if points is None else points

    def values(self) -> dict[str, Any]:
        values = self.cleaned_data
        scored = [field.name for _label, row in self.unplayed_rows() for field in row]
        scored += CUSTOM_POINTS if values["preset"] == Event.Preset.CUSTOM else []
        tiebreakers = (values[slot.name] for slot in self.tiebreaker_slots())
        chosen = {name: values[name] for name in self.Meta.fields if name in self.fields}
        if values["format"] in IN_ANY_ORDER:
            # The page hides these once such a format is chosen.
            chosen |= {"cut_size": 0, "good_v_evil": False}
        return chosen | {
            "league_rules": rules_from(values),
            "scoring_changes": {name: values[name] for name in scored if values[name] is not None},
            "tiebreakers": list(dict.fromkeys(filter(None, tiebreakers))),
        }
