"""Query parameters that name something. A wrong one is an error that names the parameter."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from ninja.errors import ValidationError

from core.names import tidy
from players.models import Club

_Row = TypeVar("_Row", bound=Model)


def by_slug(rows: QuerySet[_Row], parameter: str, slug: str) -> _Row:
    found = rows.filter(slug=tidy(slug)).first()
    if found is None:
        problem = {"type": "not_found", "loc": ["query", parameter], "msg": f"No such {parameter}"}
        raise ValidationError([problem])
    return found


def club_or_none(slug: str) -> Club | None:
    return by_slug(Club.objects.filter(approved=True), "club", slug) if slug else None
