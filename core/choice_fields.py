"""A choice among rows whose query never changes, and so is prepared."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.forms.models import ModelChoiceIterator

from core.prepared import prepared

_Row = TypeVar("_Row", bound=Model)


class _PreparedChoices(ModelChoiceIterator):  # type: ignore[type-arg]
    def __iter__(self) -> Iterator[Any]:
        if self.field.empty_label is not None:
            yield "", self.field.empty_label
        yield from map(self.choice, self.field.rows())  # type: ignore[attr-defined]


class PreparedChoiceField(forms.ModelChoiceField[_Row]):
    """Declare it on the form's class, and leave its queryset as it is."""

    iterator = _PreparedChoices

    def __init__(self, queryset: QuerySet[_Row], **kwargs: Any) -> None:
        self.rows = prepared(queryset.all)
        super().__init__(queryset, **kwargs)
