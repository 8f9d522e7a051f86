"""The order in which pages list game systems."""

from django.db.models import OuterRef, Q, Subquery
from django.db.models.lookups import IsNull

from games.models import GameSystem
from ratings.models import Standing


def systems_by_activity(*, including: GameSystem | None = None) -> list[GameSystem]:
    """The systems in use, those with ratings first, and otherwise always in the same order."""
    # Ordered as the index is, or PostgreSQL reads every standing to find that a system has none.
    standings = Standing.objects.filter(pool_id=OuterRef("pk")).order_by("generation", "-rating")
    is_unrated = IsNull(Subquery(standings.values("rating")[:1]), True)
    systems = GameSystem.objects.filter(Q(archived=False) | Q(pk=including and including.pk))
    return list(systems.order_by(is_unrated, "id"))
