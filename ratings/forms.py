"""The filters on the boards."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from core.fields import DayField
from core.prepared import prepared
from games.models import Army, GameSystem
from players.forms.filters import ClubFilter, FilterForm, SearchFilter
from ratings.stats.board import Board


class BoardFilters(FilterForm):
    q = SearchFilter()
    club = ClubFilter()
    on = DayField(label=_("As of"), required=False)
    established = forms.BooleanField(label=_("Hide provisional"), required=False)
    inactive = forms.BooleanField(label=_("Show inactive"), required=False)

    def board(self, system: GameSystem) -> Board:
        chosen = self.chosen
        return Board(
            system,
            club=chosen.get("club"),
            provisional=not chosen.get("established"),
            inactive=bool(chosen.get("inactive")),
        )


class ArmyFilters(FilterForm):
    side = forms.ChoiceField(
        label=_("Side"), choices=[("", _("Both sides")), *Army.Side.choices], required=False
    )
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)

    def __init__(self, data: Any, *, system: GameSystem) -> None:
        super().__init__(data)
        if not _armies_with_a_side(system).exists():
            del self.fields["side"]


@prepared
def _armies_with_a_side(system: GameSystem) -> QuerySet[Army]:
    return Army.objects.filter(system=system).exclude(side="")


class MonthFilter(FilterForm):
    month = forms.DateField(input_formats=["%Y-%m"], required=False)
