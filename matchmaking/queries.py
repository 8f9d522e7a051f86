"""What other pages show of a club's nights."""

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from more_itertools import unique_everseen

from matchmaking.models import ClubNight
from players.models import Club


def with_counts(nights: QuerySet[ClubNight]) -> QuerySet[ClubNight]:
    """Each with how many are `coming` and `waiting`."""
    counted = nights.select_related("series__club").annotate(
        coming=Count("sign_ups", filter=Q(sign_ups__is_waiting=False)),
        waiting=Count("sign_ups", filter=Q(sign_ups__is_waiting=True)),
    )
    return counted.order_by("starts_at", "id")


def coming_nights(club: Club | None = None) -> QuerySet[ClubNight]:
    """With the skipped ones."""
    nights = ClubNight.objects.filter(ends_at__gt=timezone.now())
    return with_counts(nights.filter(series__club=club) if club else nights)


def next_nights(club: Club) -> list[ClubNight]:
    """One of each series."""
    nights = coming_nights(club).filter(is_skipped=False)
    return list(unique_everseen(nights, lambda night: night.series_id))
