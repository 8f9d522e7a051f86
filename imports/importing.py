"""Carries out an import: in chunks that nobody sees, then all at once."""

from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone
from more_itertools import chunked

from games.days import Days
from games.models import Game, GameSystem, Result
from games.signals import history_changed
from imports.batches import CHUNK, open_batch, writing_to
from imports.matching import Entry
from imports.planning import Plan, plan_import
from imports.reading.errors import Refusal
from imports.reading.sheet import Sheet
from imports.repeats import fingerprint
from players.audit import audit
from players.models import Batch, Batched, Player, SiteSettings
from players.slugs import free_slug

MOST_LISTED = 100


def import_sheet(
    *, sheet: Sheet, system: GameSystem, label: str, skip_invalid: bool, dry_run: bool = False
) -> Plan:
    """An unsaved system is created with the games. Ratings follow by the usual marks."""
    site = SiteSettings.load()
    if dry_run:
        return _accepted(plan_import(sheet, system, today=site.today()), skip_invalid)
    # Planning inside the batch keeps two runs of one file from both finding its games new.
    with open_batch(label) as batch:
        plan = _accepted(plan_import(sheet, system, today=site.today()), skip_invalid)
        if plan.entries:
            _write(plan, batch, site.zone)
    return plan


def _accepted(plan: Plan, skip_invalid: bool) -> Plan:
    nothing_read = not plan.entries and not plan.already_here
    if plan.bad_rows and (nothing_read or not skip_invalid):
        listed = [f"  {row}" for row in plan.bad_rows[:MOST_LISTED]]
        if more := len(plan.bad_rows[MOST_LISTED:]):
            listed.append(f"  and {more} more")
        advice = [] if nothing_read else ["Fix them, or leave them out with --skip-invalid."]
        raise Refusal("\n".join(["Nothing was imported, because of these rows:", *listed, *advice]))
    if nothing_read:
        raise Refusal("The file has a header but no games.")
    return plan


def _write(plan: Plan, batch: Batch, zone: ZoneInfo) -> None:
    system, now = plan.system, timezone.now()
    played_on = [entry.row.day for entry in plan.entries]
    days = Days(system, min(played_on), max(played_on), zone=zone)
    if system.pk is None:
        _insert(batch, [system])
    for army in plan.new_armies:
        army.system = system
    for scenario in plan.new_scenarios:
        scenario.system = system
    _give_slugs(plan.new_players)
    _insert(batch, plan.new_players)
    _insert(batch, plan.new_armies)
    _insert(batch, plan.new_scenarios)
    _insert(batch, (_game(entry, system, days, now) for entry in plan.entries))

    ranked = [_played_at(entry, days, now) for entry in plan.entries if entry.row.ranked]
    with writing_to(batch, publish=True):
        audit("imported", batch, actor=None, after={"games": len(plan.entries)})
        if ranked:
            history_changed.send(Batch, system_id=system.pk, since=min(ranked))


def _insert(batch: Batch, rows: Iterable[Batched]) -> None:
    for chunk in chunked(rows, CHUNK):
        for row in chunk:
            row.batch = batch
        with writing_to(batch):
            type(chunk[0])._base_manager.bulk_create(chunk)


def _give_slugs(players: list[Player]) -> None:
    taken = set(Player.with_unpublished.values_list("slug", flat=True))
    for player in players:
        player.set_name(player.name)
        player.slug = free_slug(player.name, is_taken=taken.__contains__, fallback="player")
        taken.add(player.slug)


def _played_at(entry: Entry, days: Days, now: datetime) -> datetime:
    return min(entry.row.moment, now) if entry.row.moment else days.moment_of(entry.row.day)


def _game(entry: Entry, system: GameSystem, days: Days, now: datetime) -> Game:
    row = entry.row
    return Game(
        system=system,
        player1=entry.player1,
        player2=entry.player2,
        played_on=row.day,
        played_at=_played_at(entry, days, now),
        result=Result.from_scores(row.outcome.result, 1 - row.outcome.result),
        ranked=row.ranked,
        score1=row.outcome.score1,
        score2=row.outcome.score2,
        army1=entry.army1,
        army2=entry.army2,
        scenario=entry.scenario,
        points=row.points,
        status=Game.Status.COUNTED,
        basis=Game.Basis.IMPORTED,
        recorded_at=now,
        submission=fingerprint(row),
    )
