"""Select boxes for armies and scenarios, grouped the way players look for them."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Army, GameSystem, Scenario
from players.names import search_key


def army_field(
    system: GameSystem,
    *,
    keep: Army | None = None,
    recent: Sequence[int] = (),
    without: str = "",
    **kwargs: Any,
) -> forms.Field | None:
    """`without` is a side whose armies are left out."""

    def group(army: Army) -> tuple[int, str]:
        if army.pk in recent:
            return 0, _("Your recent armies")
        if army.legacy:
            return 3, _("Legacy")
        return (2 if army.side == Army.Side.EVIL else 1), army.get_side_display()

    armies = system.armies.exclude(side=without) if without else system.armies.all()
    return _grouped_field(armies, group, keep, **kwargs)


def scenario_field(
    system: GameSystem, *, keep: Scenario | None = None, **kwargs: Any
) -> forms.Field | None:
    return _grouped_field(
        system.scenarios.all(), lambda scenario: (0, scenario.pool), keep, **kwargs
    )


def _grouped_field(
    listed: QuerySet[Army] | QuerySet[Scenario],
    group: Callable[[Any], tuple[int, str]],
    keep: Army | Scenario | None,
    blank: str = "",
    **kwargs: Any,
) -> forms.Field | None:
    """None where the system has nothing to choose from. A retired entry stays only as `keep`."""
    entries = [entry for entry in listed if not entry.retired or entry == keep]
    if not entries:
        return None
    groups: dict[str, list[tuple[int, str]]] = {}
    for entry in sorted(entries, key=lambda entry: (group(entry), search_key(entry.name))):
        groups.setdefault(group(entry)[1], []).append((entry.pk, entry.name))
    ungrouped = groups.pop("", [])

    kwargs.setdefault("required", False)
    field: forms.ModelChoiceField[Any] = forms.ModelChoiceField(
        listed.filter(pk__in=[entry.pk for entry in entries]),
        error_messages={"invalid_choice": _("That is not on this game system's list.")},
        **kwargs,
    )
    field.choices = [("", blank or _("Not given")), *groups.items(), *ungrouped]
    return field
