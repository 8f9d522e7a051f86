"""A leaderboard as it stood at the end of a day, worked out from the ledger."""

from datetime import date

from django.db.models import Max

from core.names import search_key
from core.ranks import shared_ranks
from players.models import Membership
from ratings.engine.records import PlayerRecord
from ratings.models import LedgerLine, Standing
from ratings.stats.board import INACTIVE_AFTER, Board, Place
from ratings.stats.current import Rating


def places_on(board: Board, day: date, search: str = "") -> list[Place]:
    """With the board's filters. A club is its members of today."""
    system = board.system
    lines = LedgerLine.objects.current().filter(pool_id=system.pk, played_on__lte=day)
    # A replay writes in playing order, so the highest id is a player's latest line.
    latest = lines.values("player").annotate(last=Max("id")).values("last")
    last_lines = list(LedgerLine.objects.filter(pk__in=latest).select_related("player"))
    if not last_lines:
        return []
    active_since = max(line.played_on for line in last_lines) - INACTIVE_AFTER
    members = set(
        Membership.objects.accepted().filter(club=board.club).values_list("player", flat=True)
    )
    standings = [
        _after(line)
        for line in last_lines
        if (board.inactive or line.played_on >= active_since)
        and (board.provisional or line.games + 1 >= system.provisional_games)
        and (board.club is None or line.player_id in members)
    ]
    standings.sort(key=lambda s: (-s.rating, -s.games, s.player.search_name, s.player_id))
    ranks, words = shared_ranks(s.rating for s in standings), search_key(search).split()
    return [
        Place(rank, s, Rating(s.rating, s.games, system), (s.last_played or day) < active_since)
        for s, rank in zip(standings, ranks, strict=True)
        if all(word in s.player.search_name for word in words)
    ]


def _after(line: LedgerLine) -> Standing:
    before = PlayerRecord(*(getattr(line, name) for name in PlayerRecord._fields))
    return Standing(
        player=line.player, **before.after(line.score, line.change, line.played_on)._asdict()
    )
