"""Scenario 25: however many games a step touches, nobody gets more than one message."""

from collections import Counter
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from imports.models import Import
from imports.services.undoing import undo_import
from ladder.accounts import delete_account, suspend
from ladder.people.merging import merge_players, undo_merge
from notifications.models import Notification
from tests.imports.desk import Desk
from tests.support import make
from tests.support.background import sweep
from tests.support.pages import command

GAMES = 200


@pytest.fixture
def one_each(mail):
    @contextmanager
    def expect(*names):
        sweep()
        mail.clear()
        Notification.objects.all().delete()
        yield
        sweep()
        told = Notification.objects.values_list("recipient__player__name", flat=True)
        assert sorted(told) == sorted(names)
        assert set(Counter(it.to[0] for it in mail).values()) <= {1}

    return expect


def sheet(result, games=GAMES, first="Ann"):
    rows = (f"{make.days_ago(ago + 1)},{first},Bob,{result}" for ago in range(games))
    return "\n".join(["date,player1,player2,result", *rows])


@pytest.fixture
def load(as_, admin, system, ann, bob):
    def imported(content, **answers):
        (desk := Desk(as_(admin))).upload(content, system=system.slug)
        desk.send("import", **answers)

    return imported


def test_an_import_and_its_undoing(one_each, load, admin, ann):
    with one_each("Ann", "Bob"):
        load(sheet("W"))
    assert ann.user.notifications.get().title == "200 games of yours were imported"
    with one_each("Ann", "Bob"):
        undo_import(job=Import.objects.get(), actor=admin)


def test_an_importers_opponent_who_also_has_games_to_check(one_each, load, bob):
    with one_each("Bob"):
        load(sheet("W", first="Ada"))
    assert "Ada imported 200 games that they won" in bob.user.notifications.get().title


def test_a_merge_its_undoing_and_a_deleted_account(one_each, load, admin, ann, cat):
    load(sheet("W"))
    with one_each("Cat"):
        merge = merge_players(duplicate=ann, kept=cat, actor=admin)
    with one_each("Ann", "Cat"):
        undo_merge(merge=merge, actor=admin)
    with one_each():
        delete_account(player=ann, actor=ann)


def test_a_deleted_account_that_frees_several_places(one_each, hall, ann, bob):
    for name in ("One", "Two"):
        event = hall("", name=name, capacity=1).event
        event.entries.create(player=ann)
        event.entries.create(player=bob, status="waiting")
    with one_each("Bob"):
        delete_account(player=ann, actor=ann)


def test_voiding_all_of_someones_games(one_each, load, admin, ann, bob):
    load(sheet("W", 40))
    with one_each("Bob"):
        suspend(player=ann, void_games=True, actor=admin)
    assert bob.user.notifications.get().body.endswith("Voided: Ann v Bob\nAnd 32 more.")


@pytest.mark.django_db(transaction=True)
def test_restoring_a_backup_whose_games_are_long_overdue(
    one_each, system, ann, bob, tmp_path, clock
):
    for ago in range(12):
        make.recorded(system, ann, bob, ago=ago)
    Game.objects.update(seen_at=timezone.now())
    Notification.objects.all().delete()
    command("backup", tmp_path / "site.zip")
    with one_each("Ann", "Bob"):
        clock.shift(timedelta(days=30))
        command("restore", tmp_path / "site.zip", "--overwrite")
