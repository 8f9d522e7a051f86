"""Keeps an old page from overwriting newer work.

A form carries a hash of each value that it was drawn with. When it comes back, a field that was
left alone takes what is stored now, and one that both sides changed is asked about.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext as _
from more_itertools import collapse

_Row = TypeVar("_Row", bound=Model)
_View = Callable[..., HttpResponseBase]
# By field, as the strings that a browser would send.
FieldValues = dict[str, list[str]]


class EditForm(forms.BaseForm):
    """For a form whose initial values are stored ones. Its template draws `shown`."""

    # Fields that make sense only together, so that half of one edit never joins half of another.
    edited_together: Sequence[Sequence[str]] = ()
    # Those that the person changed, known once the form has been cleaned.
    touched: frozenset[str] = frozenset()
    has_conflicts = False
    # False where the same form makes something new.
    edits_stored_values = True
    # Two that share a `<form>` and have no prefix need one each.
    shown_name = "shown"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(self, forms.ModelForm):
            self.edits_stored_values = self.instance.pk is not None

    def shown(self) -> str:
        if not self.edits_stored_values:
            return ""
        hashes = " ".join(f"{name}:{_hash(value)}" for name, value in self._stored().items())
        name = self.add_prefix(self.shown_name)
        return format_html('<input type="hidden" name="{}" value="{}">', name, hashes)

    def full_clean(self) -> None:
        conflicts = self._merge() if self.is_bound and self.edits_stored_values else []
        super().full_clean()
        for names in conflicts:
            self.add_conflict(names)

    def add_conflict(self, names: Sequence[str]) -> None:
        self.has_conflicts = True
        now = _("This has changed since you opened the page. It is now: %s") % self.describe(names)
        choice = _("Yours is still here, unsaved. Send it again to replace that.")
        self.add_error(names[0] if len(names) == 1 else None, f"{now}\n{choice}")

    def describe(self, names: Sequence[str]) -> str:
        """What these fields hold now, in words."""
        stored = self._stored()
        words = {name: _in_words(self.fields[name], stored[name]) for name in names}
        if len(names) == 1:
            return words[names[0]]
        return "; ".join(f"{self[name].label}: {words[name]}" for name in names if stored[name])

    def _merge(self) -> list[list[str]]:
        """Returns the groups of fields that both sides changed, to different things."""
        stored = self._stored()
        typed = {name: _as_sent(self.fields[name], self[name].data) for name in stored}
        sent = self.data.get(self.add_prefix(self.shown_name), "").split()
        shown = dict(part.split(":", 1) for part in sent if ":" in part)
        if shown:
            # The page was drawn before the form had these.
            typed |= (unseen := {name: stored[name] for name in stored.keys() - shown.keys()})
            self._replace_data(unseen)

        def differing(values: FieldValues) -> set[str]:
            before = {name: shown.get(name, _hash(stored[name])) for name in stored}
            return {name for name in stored if _hash(values[name]) != before[name]}

        self.touched, changed = frozenset(differing(typed)), differing(stored)
        conflicts = []
        for names in self._groups(stored):
            if changed.isdisjoint(names):
                continue
            if self.touched.isdisjoint(names):
                self._replace_data({name: stored[name] for name in names})
            elif any(typed[name] != stored[name] for name in names):
                conflicts.append(names)
        return conflicts

    def _stored(self) -> FieldValues:
        return {
            name: _as_sent(field, field.prepare_value(self.get_initial_for_field(field, name)))
            for name, field in self.fields.items()
            if not (field.disabled or field.widget.is_hidden)
        }

    def _groups(self, names: Iterable[str]) -> list[list[str]]:
        groups = [[name for name in group if name in names] for group in self.edited_together]
        return groups + [[name] for name in names if name not in collapse(groups)]

    def _replace_data(self, values: FieldValues) -> None:
        data: QueryDict = self.data.copy()  # type: ignore[attr-defined]
        for name, value in values.items():
            if value:
                data.setlist(self.add_prefix(name), value)
            else:
                data.pop(self.add_prefix(name), None)
        self.data = data


def edit_view(view: _View) -> _View:
    """A POST is one transaction, so that what `for_editing` reads holds until it is saved."""

    @wraps(view)
    def in_turn(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponseBase:
        run = transaction.atomic(view) if request.method == "POST" else view
        return run(request, *args, **kwargs)

    return in_turn


def for_editing(request: HttpRequest, rows: QuerySet[_Row]) -> QuerySet[_Row]:
    return rows.select_for_update(of=["self"], no_key=True) if request.method == "POST" else rows


def _as_sent(field: forms.Field, value: Any) -> list[str]:
    if isinstance(field.widget, forms.CheckboxInput):
        return ["on"] if value else []
    parts = (str(part or "") for part in collapse(field.widget.format_value(value)))
    return sorted(filter(None, (part.replace("\r\n", "\n").strip() for part in parts)))


def _hash(value: list[str]) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:8]


def _in_words(field: forms.Field, value: list[str]) -> str:
    if isinstance(field.widget, forms.CheckboxInput):
        return _("ticked") if value else _("not ticked")
    labels: dict[str, Any] = {}
    for key, label in getattr(field, "choices", ()):
        labels |= {
            str(it): text for it, text in (label if isinstance(label, list) else [(key, label)])
        }
    return ", ".join(str(labels.get(part, part)) for part in value or [""]) or _("nothing")
