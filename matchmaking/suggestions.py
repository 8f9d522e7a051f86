"""Whom someone might challenge: active, near their rating, and not met lately."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Case, ExpressionWrapper, F, IntegerField, Q, QuerySet, When
from django.db.models.functions import Abs

from core.prepared import prepared
from games.models import Game
from matchmaking.pairing_input import RECENT_WEEKS
from players.models import Membership, Player
from ratings.models import Standing
from ratings.stats.current import CurrentRatings, Rating
from ratings.stats.systems import systems_by_activity

SUGGESTED = 3
ACTIVE_WITHIN = timedelta(days=90)
# Someone from another club has to be this much nearer in rating to come first.
CLUBMATES_LEAD = 100


class Suggestion(NamedTuple):
    player: Player
    rating: Rating


def suggested_opponents(player: Player, today: date, left_out: set[int]) -> list[Suggestion]:
    """In their most played system, or for a newcomer the site's."""
    own = next(
        (it for it in CurrentRatings([player]).all_of(player) if not it.system.archived), None
    )
    if own is None and (busiest := next(iter(systems_by_activity()), None)):
        own = Rating(busiest.start_rating, 0, busiest)
    if own is None:
        return []
    recently = datetime.combine(today - timedelta(weeks=RECENT_WEEKS), time.min, UTC)
    nearest = _nearest(
        player, own.system.pk, own.value, today - ACTIVE_WITHIN, recently, {player.pk, *left_out}
    )
    return [
        Suggestion(it.player, Rating(it.rating, it.games, own.system)) for it in nearest[:SUGGESTED]
    ]


@prepared
def _nearest(
    player: Player,
    system_id: int,
    rating: int,
    active: date,
    recently: datetime,
    left_out: set[int],
) -> QuerySet[Standing]:
    games = Game.objects.not_void().filter(played_at__gte=recently)
    met = Q(player__in=games.filter(player1=player).values("player2"))
    met |= Q(player__in=games.filter(player2=player).values("player1"))
    members = Membership.objects.accepted()
    clubmates = members.filter(club__in=members.filter(player=player).values("club"))
    gap = Abs(ExpressionWrapper(F("rating") - rating, IntegerField()))
    lead = Case(When(player__in=clubmates.values("player"), then=CLUBMATES_LEAD), default=0)
    return (
        Standing.objects.current()
        .filter(~met, pool_id=system_id, last_played__gte=active, player__user__is_active=True)
        .exclude(player__in=left_out)
        .exclude(player__user__play_preferences__takes_challenges=False)
        .select_related("player")
        .order_by(gap - lead, "player_id")
    )
