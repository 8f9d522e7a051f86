from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import GameSystem
from players.forms.filters import ClubFilter, FilterForm, SearchFilter
from ratings.board import Board


class BoardFilters(FilterForm):
    q = SearchFilter()
    club = ClubFilter()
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
