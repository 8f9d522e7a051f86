"""Readers see the old ratings or the new, never a mixture, however a replay ends."""

from datetime import timedelta

import pytest
from django.utils import timezone

from ratings.ledger import updating
from ratings.ledger.lease import LEASE_DURATION, Lease, LeaseLost
from ratings.models import ArmyLine, ArmyStanding, LedgerLine, Pool, StaleMark, Standing
from tests.support import make
from tests.support.background import sweep
from tests.support.oracle import assert_equals_fresh_replay, stored_ledger

pytestmark = pytest.mark.both_databases


class Killed(BaseException):
    pass


@pytest.fixture
def games(system, ann, bob, cat, monkeypatch):
    armies = dict(zip(("army1", "army2"), system.armies.all(), strict=True))
    games = [
        make.played(system, ann, [bob, cat][ago % 2], ago=ago, **armies) for ago in range(9, 0, -1)
    ]
    monkeypatch.setattr(updating, "CHUNK_SIZE", 2)
    monkeypatch.setattr(updating, "WRITE_PAUSE_SECONDS", 0)
    return games


def before_each_write(monkeypatch, action):
    writing, calls = Lease.writing, []

    def watched(lease, **changes):
        calls.append(changes)
        action(len(calls))
        return writing(lease, **changes)

    monkeypatch.setattr(Lease, "writing", watched)
    return calls


@pytest.mark.parametrize("fatal_write", range(1, 18))
def test_a_long_replay_can_die_at_any_write(system, games, admin, fatal_write):
    old = stored_ledger(system)
    make.corrected(games[2], by=admin, result="loss")

    def die(write):
        if write == fatal_write:
            raise Killed

    with pytest.MonkeyPatch.context() as patch:
        before_each_write(patch, die)
        with pytest.raises(Killed):
            updating.catch_up(system.pk)

    if StaleMark.objects.exists():
        assert stored_ledger(system) == old
    else:
        assert_equals_fresh_replay(system)
    sweep()
    assert_equals_fresh_replay(system)
    assert (LedgerLine.objects.count(), Standing.objects.count()) == (18, 3)
    assert (ArmyLine.objects.count(), ArmyStanding.objects.count()) == (18, 2)
    assert updating.systems_with_work() == set()


def test_a_change_made_during_a_replay_is_not_lost(system, games, admin, monkeypatch):
    make.corrected(games[3], by=admin, result="draw")

    def meddle(write):
        if write == 2:
            make.corrected(games[0], by=admin, played_on=make.days_ago(0))

    before_each_write(monkeypatch, meddle)
    updating.catch_up(system.pk)
    assert make.fresh(games[0]).played_on == make.days_ago(0)
    assert_equals_fresh_replay(system)


def test_a_dead_workers_lease_runs_out(system, games, admin, time_machine):
    dead = Lease(system.pk)
    assert dead.take()
    make.corrected(games[0], by=admin, result="loss")
    updating.catch_up(system.pk)
    assert StaleMark.objects.exists()

    time_machine.move_to(timezone.now() + LEASE_DURATION + timedelta(seconds=1))
    updating.catch_up(system.pk)
    assert_equals_fresh_replay(system)
    with pytest.raises(LeaseLost), dead.writing(generation=99):
        pass
    assert Pool.objects.get().generation != 99
