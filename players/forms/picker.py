"""Choosing a player: a search box over radio buttons, which needs no JavaScript."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Case, When, prefetch_related_objects
from django.utils.translation import gettext_lazy as _

from core.names import MAX_NAME_LENGTH, search_key, tidy
from players.models import Player
from players.services.people import clean_name

# No slug can be this.
NEW_GUEST = "+guest"
MAX_OPTIONS = 6


class PickerValue(NamedTuple):
    slug: str = ""
    typed: str = ""


class PlayerPicker(forms.Widget):
    template_name = "players/picker.html"

    # Offered before anything is typed, and first among the matches.
    familiar: Sequence[Player] = ()
    excluded: Player | None = None
    # Whose ratings stand beside the names.
    system_id: int | None = None
    # In a form that writes nothing: it searches by GET, and offers no new guest.
    only_looks = False

    def __init__(self, *, offers_guest: bool = True) -> None:
        super().__init__()
        self._offers_guest = offers_guest

    @property
    def offers_guest(self) -> bool:
        return self._offers_guest and not self.only_looks

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> PickerValue:
        # One more than fits, so that a new guest's name is refused and not cut.
        typed = tidy(data.get(f"{name}_search", ""))[: MAX_NAME_LENGTH + 1]
        return PickerValue(tidy(data.get(name, "")), typed)

    def format_value(self, value: Any) -> str | None:
        return getattr(value, "slug", None)

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        pick = PickerValue(value.slug) if isinstance(value, Player) else value or PickerValue()
        options, typed = self._options(pick), search_key(pick.typed)
        return super().get_context(name, None, attrs) | {
            "pick": pick,
            "options": options,
            "is_a_guest": any(it.is_guest and it.search_name == typed for it in options),
            "new_guest": NEW_GUEST,
            "max_length": MAX_NAME_LENGTH,
            "only_looks": self.only_looks,
            "offers_guest": self.offers_guest,
            "system_id": self.system_id,
        }

    def _options(self, pick: PickerValue) -> list[Player]:
        options = list(self.familiar)
        if pick.typed:
            closeness = Case(
                When(search_name=search_key(pick.typed), then=0),
                When(pk__in=[player.pk for player in self.familiar], then=1),
                When(search_name__startswith=search_key(pick.typed), then=2),
                default=3,
            )
            matches = Player.objects.listed().search(pick.typed)
            options = list(matches.order_by(closeness, "search_name", "id")[: MAX_OPTIONS + 1])
        options = [player for player in options if player != self.excluded][:MAX_OPTIONS]
        if pick.slug and all(player.slug != pick.slug for player in options):
            options[:0] = Player.objects.visible().filter(slug=pick.slug)
        if pick.typed:
            # Their clubs tell namesakes apart.
            prefetch_related_objects(options, "memberships__club")
        return options


class PlayerField(forms.Field):
    """Cleans to a Player, who is unsaved when they are a guest still to be added."""

    widget = PlayerPicker

    @property
    def _offers_guest(self) -> bool:
        return isinstance(self.widget, PlayerPicker) and self.widget.offers_guest

    def clean(self, value: PickerValue) -> Player:
        if value.slug == NEW_GUEST and self._offers_guest:
            return Player(name=clean_name(value.typed))
        if value.slug:
            found = Player.objects.visible().filter(slug=value.slug)
        elif value.typed:
            found = Player.objects.listed().filter(search_name=search_key(value.typed))
        else:
            raise ValidationError(_("Choose a player, or type a name."))
        players = list(found[:2])
        if len(players) != 1:
            hint = [_("Or add them as a guest.")] if self._offers_guest else []
            raise ValidationError([_("Choose who you mean from the list."), *hint])
        return players[0]
