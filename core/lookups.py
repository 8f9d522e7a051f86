"""Keeps a number that is too big for the database from being an error in any `__in`."""

from typing import Any

from django.db.models import IntegerField
from django.db.models.lookups import In


@IntegerField.register_lookup
class IntegerIn(In):
    """Django does this for its other lookups. SQLite would refuse the whole query."""

    def get_prep_lookup(self) -> Any:
        numbers = super().get_prep_lookup()
        if not isinstance(numbers, list):
            return numbers
        return [it for it in numbers if not isinstance(it, int) or it.bit_length() < 64]
