"""What pairing knows of those who are coming: wishes, ratings, and whom they have met."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import permutations, takewhile

from more_itertools import ilen, map_reduce

from games.models import Game
from matchmaking.models import Block, ClubNight, SignUp
from matchmaking.pairing import NightPlayer
from ratings.stats.current import CurrentRatings

RECENT_WEEKS = 8
# How far back the turns at sitting out, and last opponents, are remembered.
MEMORY = timedelta(weeks=104)


def night_players(night: ClubNight, sign_ups: Sequence[SignUp]) -> list[NightPlayer]:
    ids = [it.player_id for it in sign_ups]
    ratings, history = CurrentRatings(it.player for it in sign_ups), _History(night, ids)
    blocks = Block.objects.filter(player__in=ids, blocked__in=ids).values_list("player", "blocked")
    blocked_by = map_reduce(blocks, lambda it: it[0], lambda it: it[1])
    return [
        NightPlayer(
            id=it.player_id,
            system=it.system_id,
            rating=ratings.or_start(it.player, it.system).value,
            points=it.points,
            army=it.army_id,
            wants_ranked=it.wish == SignUp.Wish.RANKED,
            is_beginner=it.wish == SignUp.Wish.LESSON,
            teaches=it.teaches,
            last_opponent=history.last_opponent.get(it.player_id),
            met=Counter(other for other, _day in history.meetings[it.player_id]),
            nights_played=history.nights_played(it.player_id),
            avoids=frozenset(blocked_by.get(it.player_id, ())),
        )
        for it in sign_ups
    ]


class _History:
    """The club's earlier nights, and these players' recent games anywhere."""

    def __init__(self, night: ClubNight, ids: list[int]) -> None:
        recently = night.day - timedelta(weeks=RECENT_WEEKS)
        earlier = SignUp.objects.filter(
            night__series__club=night.series.club_id,
            night__is_paired=True,
            night__starts_at__range=(night.starts_at - MEMORY, night.starts_at),
            is_waiting=False,
        ).exclude(night=night)
        rows = list(
            earlier.order_by("night__starts_at").values_list("player", "table", "night__day")
        )
        self._tables = map_reduce(rows, lambda it: it[0], lambda it: it[1])
        self.last_opponent: dict[int, int] = {}
        # With the day, so that a table and the game recorded at it are one meeting.
        self.meetings: defaultdict[int, set[tuple[int, date]]] = defaultdict(set)
        for table, seated in map_reduce(rows, lambda it: it[1]).items():
            for (one, _table, day), (two, *_rest) in permutations(seated, 2) if table else ():
                self.last_opponent[one] = two
                self.meetings[one] |= {(two, day)} if day >= recently else set()
        games = Game.objects.not_void().filter(
            player1__in=ids,
            player2__in=ids,
            played_at__gte=night.starts_at - (night.day - recently),
        )
        for one, two, day in games.values_list("player1", "player2", "played_on"):
            self.meetings[one].add((two, day))
            self.meetings[two].add((one, day))

    def nights_played(self, player_id: int) -> int:
        return ilen(takewhile(bool, reversed(self._tables.get(player_id, []))))
