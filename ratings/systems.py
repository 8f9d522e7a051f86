from django.db.models import Exists, OuterRef, Q

from games.models import GameSystem
from ratings.models import Standing


def systems_by_activity(*, including: GameSystem | None = None) -> list[GameSystem]:
    """The systems in use, those with ratings first, and otherwise always in the same order."""
    rated = Standing.objects.filter(pool_id=OuterRef("pk"))
    systems = GameSystem.objects.filter(Q(archived=False) | Q(pk=including and including.pk))
    return list(systems.order_by(Exists(rated).desc(), "id"))
