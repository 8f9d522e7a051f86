"""Compares the stored ratings with a fresh replay, changing neither."""

from collections.abc import Iterator
from math import isclose

from ratings import history
from ratings.lease import Lease
from ratings.models import BEGINNING, LedgerLine, Standing
from ratings.replay import Record, Working, replay
from ratings.updating import CHUNK


def differences(system_id: int) -> list[str]:
    """At most a few from each chunk of games: one wrong line makes all later ones wrong."""
    lease = Lease(system_id)
    # Held so that no replay rewrites the rows halfway through the comparison.
    lease.wait_and_take()
    try:
        return list(_differences(lease))
    finally:
        lease.release()


def _differences(lease: Lease) -> Iterator[str]:
    pool = lease.pool()
    rules, records, lines_due = history.rules_of(pool.system), dict[int, Record](), 0
    for games in history.read_games(pool.pk, BEGINNING, size=CHUNK):
        lease.renew()
        stored = _stored_lines(pool.pk, [game.game_id for game in games])
        wrong = [
            working
            for working, before in replay(games, records, rules)
            if not _same(stored.get((working.game_id, working.player_id)), working, before)
        ]
        for working in wrong[:3]:
            yield f"the line of player {working.player_id} in game {working.game_id} differs"
        lines_due += 2 * len(games)

    lines = LedgerLine.objects.current().filter(pool=pool).count()
    if lines != lines_due:
        yield f"the ledger has {lines} lines where the games give {lines_due}"
    standings = history.records_in(Standing.objects.of(pool.pk))
    if players := {player for player, _record in standings.items() ^ records.items()}:
        yield f"the standing of {len(players)} player(s) differs"


def _stored_lines(
    pool_id: int, game_ids: list[int]
) -> dict[tuple[int, int], tuple[Working, Record]]:
    rows = LedgerLine.objects.current().filter(game_id__in=game_ids)
    split = len(Working._fields)
    return {
        row[:2]: (Working(*row[:split]), Record(*row[split:-1]))
        for row in rows.values_list(*Working._fields, *Record._fields, "pool_id")
        if row[-1] == pool_id
    }


def _same(stored: tuple[Working, Record] | None, working: Working, before: Record) -> bool:
    # Another machine's maths library may differ in the last digit of an expected score.
    return (
        stored is not None
        and isclose(stored[0].expected, working.expected, rel_tol=1e-12)
        and (stored[0]._replace(expected=working.expected), stored[1]) == (working, before)
    )
