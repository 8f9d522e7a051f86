"""A table's result: as a row of the organizer's sheet, or in full on the table's own page."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from events.models import Event, Pairing
from events.table_result import Forfeit, PlayedResult
from games.forms.choices import army_field
from games.forms.game import vp_field
from games.models import Result

_CONCESSIONS = {"concede1": Result.LOSS, "concede2": Result.WIN}
_FORFEITS = {
    "forfeit1": Forfeit(first=True, second=False),
    "forfeit2": Forfeit(first=False, second=True),
    "forfeit_both": Forfeit(first=True, second=True),
}


class ResultRowForm(forms.Form):
    def __init__(
        self,
        data: Any,
        *,
        event: Event,
        pairing: Pairing,
        current: PlayedResult | Forfeit | None,
        as_organizer: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self.pairing, self.current = pairing, current
        one, two = names = [entry.player.name for entry in pairing.entries]
        if event.system.uses_vp:
            for seat, name in enumerate(names, 1):
                self.fields[f"score{seat}"] = vp_field(event.system, _("VP of %s") % name)
        choices = {
            "": _("By the VP") if event.system.uses_vp else _("No result"),
            "win": _("%s won") % one,
            "draw": _("Draw"),
            "loss": _("%s won") % two,
            "concede1": _("%s conceded") % one,
            "concede2": _("%s conceded") % two,
        }
        if as_organizer:
            choices |= {"forfeit1": _("%s forfeits") % one, "forfeit2": _("%s forfeits") % two}
            choices["forfeit_both"] = _("Both forfeit")
        self.fields["outcome"] = forms.ChoiceField(
            label=_("Result"), choices=choices.items(), required=False
        )
        for seat, name in enumerate(names if event.asks_for_leaders else [], 1):
            self.fields[f"killed_leader{seat}"] = forms.BooleanField(
                label=_("%s killed the enemy leader") % name, required=False
            )
        self.initial = self._as_typed(current)
        self.fields["shown"] = forms.CharField(
            initial=self._summary(self.initial), widget=forms.HiddenInput, required=False
        )

    @property
    def was_touched(self) -> bool:
        """An untouched row must not undo what players have reported since the page was opened."""
        return not self.is_valid() or self._summary(self.cleaned_data) != self.cleaned_data["shown"]

    @property
    def is_stale(self) -> bool:
        shown: str = self.cleaned_data["shown"]
        return shown != self._summary(self.initial)

    @property
    def says_what_is_stored(self) -> bool:
        return self._summary(self.cleaned_data) == self._summary(self.initial)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        has_vp = values.get("score1") is not None or values.get("score2") is not None
        if has_vp and values.get("outcome") in _FORFEITS:
            self.add_error("outcome", _("A forfeit has no VP. Clear them, or change this."))
        return values

    def _summary(self, values: Mapping[str, Any]) -> str:
        scores = [values.get("score1"), values.get("score2")]
        leaders = [bool(values.get(f"killed_leader{seat}")) for seat in "12"]
        return repr([*scores, values.get("outcome", ""), *leaders])

    def _as_typed(self, outcome: PlayedResult | Forfeit | None) -> dict[str, Any]:
        if outcome is None:
            return {}
        if isinstance(outcome, Forfeit):
            return {"outcome": next(key for key, it in _FORFEITS.items() if it == outcome)}
        typed = dict(vars(outcome), outcome=outcome.result)
        if outcome.conceded:
            typed["outcome"] = next(k for k, it in _CONCESSIONS.items() if it == outcome.result)
        elif outcome.score1 is not None and outcome.score2 is not None:
            by_vp = Result.from_scores(outcome.score1, outcome.score2)
            typed["outcome"] = "" if outcome.result == by_vp else outcome.result
        shown = {*self.fields, "army1", "army2", "first_is_good"}
        return {name: value for name, value in typed.items() if name in shown}

    def outcome(self) -> PlayedResult | Forfeit | None:
        """None if it was left empty. What the form does not show keeps its value."""
        values = dict(self.cleaned_data)
        chosen = values.pop("outcome")
        if chosen in _FORFEITS:
            return _FORFEITS[chosen]
        if not chosen and values.get("score1") is None and values.get("score2") is None:
            return None
        del values["shown"]
        return replace(
            self._starting_point(),
            **values,
            result=_CONCESSIONS.get(chosen, chosen),
            conceded=chosen in _CONCESSIONS,
        )

    def _starting_point(self) -> PlayedResult:
        if isinstance(self.current, PlayedResult):
            return self.current
        # The players know which sides and armies they used, even if the organizer types the score.
        reports = list(self.pairing.reports.all())
        return PlayedResult.reported(reports[0]) if reports else PlayedResult()


class ResultForm(ResultRowForm):
    def __init__(self, data: Any, *, event: Event, pairing: Pairing, **kwargs: Any) -> None:
        super().__init__(data, event=event, pairing=pairing, **kwargs)
        known = self._starting_point()
        good = pairing.first_is_good if known.first_is_good is None else known.first_is_good
        one, two = pairing.entries
        if good is not None:
            self.fields["first_is_good"] = forms.TypedChoiceField(
                label=_("Who played Good"),
                choices=[(True, one), (False, two)],
                coerce=lambda choice: choice == "True",
            )
            self.initial["first_is_good"] = good
        second_is_good = None if good is None else not good
        for name, entry, side in (("army1", one, good), ("army2", two, second_is_good)):
            army = getattr(known, name)
            label, blank = _("Army of %s") % entry, _("As entered")
            if field := army_field(event.system, keep=army, blank=blank, label=label):
                self.fields[name] = field
                # Left blank, it follows a swap of sides.
                self.initial[name] = None if army == entry.army_for(side) else army
