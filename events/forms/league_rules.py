"""The settings of a league that is played in any order, as fields of the event's form."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.fields import WholeNumberField
from events.any_order.rules import LeagueRules
from events.formats import FORMATS

MAX_DAYS = 366
MAX_LIMIT = 1000
MAX_POINTS_STEP = 10_000


def rule_fields(rules: LeagueRules) -> dict[str, forms.Field]:
    def number(label: str, most: int, help_text: str = "", least: int = 1) -> forms.Field:
        return WholeNumberField(
            label=label, help_text=help_text, min_value=least, max_value=most, required=False
        )

    fields = {
        "groups": number(
            _("Groups"), len(ascii_uppercase), _("Pods or divisions, each with its table.")
        ),
        "promoted": number(_("Promoted"), 12, _("1 or more makes them divisions."), least=0),
        "period_days": number(
            _("Days in a period"), MAX_DAYS, _("Sets fixtures' deadlines, and escalation.")
        ),
        "points_step": number(
            _("Escalation"), MAX_POINTS_STEP, _("Added to the points size each period."), least=0
        ),
        "meets_twice": forms.BooleanField(label=_("Meet twice"), required=False),
        "max_games": number(_("Games in all"), MAX_LIMIT, _("That count. Blank is no limit.")),
        "max_games_a_week": number(_("Games a week"), MAX_LIMIT, _("From Monday to Sunday.")),
        "max_meetings": number(_("Games an opponent"), MAX_LIMIT, _("Against one player.")),
        "reach": number(_("Reach"), MAX_LIMIT, _("How many rungs up one may challenge.")),
        "answer_days": number(_("Days to answer"), MAX_DAYS, _("And as many again to play.")),
    }
    for name, field in fields.items():
        field.initial = getattr(rules, name)
    return fields


def formats_with(rule: str) -> list[str]:
    return [name for name, it in FORMATS.items() if rule in it.rule_names]


def rules_from(values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the chosen format that are not the defaults."""
    defaults, names = LeagueRules(), FORMATS[values["format"]].rule_names
    return {
        name: values[name]
        for name in names
        if values.get(name) not in (None, getattr(defaults, name))
    }
