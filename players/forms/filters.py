"""Forms that narrow a list, and live in its URL."""

from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from core.choice_fields import PreparedChoiceField
from core.fields import NameField
from players.models import Club, Membership, Player
from players.models.club import approved_clubs
from players.models.player import PlayerQuerySet, name_contains


class FilterForm(forms.Form):
    @property
    def chosen(self) -> dict[str, Any]:
        """The filters that make sense. One that does not shows its error and narrows nothing."""
        self.is_valid()
        return self.cleaned_data

    @property
    def is_narrowed(self) -> bool:
        return any(self.chosen.values())

    @cached_property
    def further(self) -> list[forms.BoundField]:
        """All but the search box, for a phone to fold away."""
        has_clubs = approved_clubs().exists
        return [f for f in self if f.name != "q" and (f.name != "club" or f.data or has_clubs())]

    @property
    def is_filtered(self) -> bool:
        return any(field.data for field in self.further)


class SearchFilter(NameField):
    def __init__(self) -> None:
        widget = forms.SearchInput(attrs={"placeholder": _("Name"), "autocomplete": "off"})
        super().__init__(label=_("Search"), required=False, widget=widget)


class ClubFilter(PreparedChoiceField[Club]):
    def __init__(self) -> None:
        super().__init__(
            Club.objects.filter(approved=True),
            label=_("Club"),
            empty_label=_("All clubs"),
            to_field_name="slug",
            required=False,
        )


class NameFilter(FilterForm):
    q = SearchFilter()


class PlayerFilters(NameFilter):
    club = ClubFilter()

    def players(self) -> PlayerQuerySet:
        players = Player.objects.listed().search(self.chosen.get("q", ""))
        if club := self.chosen.get("club"):
            members = Membership.objects.accepted().filter(club=club)
            players = players.filter(pk__in=members.values("player"))
        return players.order_by("search_name", "id")


class PeopleFilters(NameFilter):
    """For admins, who may search by email too."""

    def people(self) -> PlayerQuerySet:
        players = Player.objects.filter(anonymous=False, merged_into=None).select_related("user")
        if text := self.chosen.get("q"):
            players = players.filter(name_contains(text) | Q(user__email__icontains=text))
        return players.order_by("search_name", "id")
