"""The `limit` and `offset` that every API list takes."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from ninja import Field, Schema

Item = TypeVar("Item")
_Row = TypeVar("_Row", bound=Model)


class Page(Schema, Generic[Item]):
    items: list[Item]
    count: int


class Paging(Schema):
    """Unlike ninja's paginator, this lets a route add ranks or ratings to just the one page."""

    limit: int = Field(100, ge=1, le=500)
    offset: int = Field(0, ge=0, le=1_000_000_000)

    def page(
        self, rows: QuerySet[_Row], present: Callable[[QuerySet[_Row]], Sequence[Any]] = list
    ) -> dict[str, Any]:
        return {
            "items": present(rows[self.offset : self.offset + self.limit]),
            "count": rows.count(),
        }

    def page_of_list(self, rows: Sequence[Any]) -> dict[str, Any]:
        return {"items": rows[self.offset : self.offset + self.limit], "count": len(rows)}
