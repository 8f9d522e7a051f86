"""Select boxes for armies and scenarios, grouped the way players look for them."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from core.names import search_key
from core.widgets import LongSelect
from games.models import Army, GameSystem, Scenario


def army_field(
    system: GameSystem,
    *,
    keep: Army | None = None,
    recent: Sequence[int] = (),
    without: str = "",
    **kwargs: Any,
) -> forms.Field | None:
    """`without` is a side whose armies are left out."""

    yours, legacy = (0, _("Your recent armies")), (3, _("Legacy"))
    sides = {side: (1 + at, str(side.label)) for at, side in enumerate(Army.Side)}

    def group(pk: int, side: Any, is_legacy: bool) -> tuple[int, str]:
        return yours if pk in recent else legacy if is_legacy else sides.get(side, (1, ""))

    armies = system.armies.exclude(side=without) if without else system.armies.all()
    return _grouped_field(armies, group, ("pk", "side", "legacy"), keep, **kwargs)


def scenario_field(
    system: GameSystem, *, keep: Scenario | None = None, **kwargs: Any
) -> forms.Field | None:
    return _grouped_field(system.scenarios.all(), lambda pool: (0, pool), ("pool",), keep, **kwargs)


def _grouped_field(
    listed: QuerySet[Army] | QuerySet[Scenario],
    group: Callable[..., tuple[int, str]],
    group_by: Sequence[str],
    keep: Army | Scenario | None,
    blank: str = "",
    **kwargs: Any,
) -> forms.Field | None:
    """None where the system has nothing to choose from. A retired entry stays only as `keep`."""
    offered = listed.filter(Q(retired=False) | Q(pk=keep.pk if keep else None))
    rows = sorted(
        (group(*by), search_key(name), pk, name)
        for pk, name, *by in offered.values_list("pk", "name", *group_by)
    )
    if not rows:
        return None
    groups: dict[str, list[tuple[int, str]]] = {}
    for (_order, label), _key, pk, name in rows:
        groups.setdefault(label, []).append((pk, name))
    ungrouped = groups.pop("", [])

    kwargs.setdefault("required", False)
    field: forms.ModelChoiceField[Any] = forms.ModelChoiceField(
        offered,
        widget=LongSelect,
        error_messages={"invalid_choice": _("That is not on this game system's list.")},
        **kwargs,
    )
    field.choices = [("", blank or _("Not given")), *groups.items(), *ungrouped]
    return field
