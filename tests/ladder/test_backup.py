import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError

from events.models import Event
from games.models import Game, GameSystem
from ladder.backups import writing
from players.models import Player
from tests.support import make
from tests.support.oracle import ratings
from tests.support.pages import command, submit, text
from tests.support.threads import at_once

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]


@pytest.fixture
def backup(tmp_path, system, ann, bob):
    make.played(system, ann, bob)
    command("backup", path := tmp_path / "site.zip")
    return path


def rewritten(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, change(content) if member == name else content)


def test_a_site_in_use_is_overwritten_only_when_told(backup, system, ann, cat):
    make.played(system, cat, ann)
    with pytest.raises(CommandError, match="--overwrite"):
        command("restore", backup)
    assert "2 accounts, 1 game," in command("restore", backup, "--overwrite")[1]
    assert ratings(system) == {"Ann": 1516, "Bob": 1484}
    assert make.member("Dev").pk > ann.pk
    assert backup.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("tables/games.game.jsonl", lambda rows: b"", "wrong number of rows"),
        ("tables/games.game.jsonl", lambda rows: rows[:-9], "not a whole backup"),
        (
            "tables/players.player.jsonl",
            lambda rows: rows.replace(b"[", b"[9"),
            "not a whole backup",
        ),
        ("manifest.json", lambda it: it.replace(b'"format": 1', b'"format": 99'), "newer version"),
        ("manifest.json", lambda it: it.replace(b"0001_initial", b"9999_future"), "newer version"),
    ],
)
def test_a_damaged_or_newer_backup_changes_nothing(backup, system, cat, name, change, cause):
    rewritten(backup, name, change)
    with pytest.raises(CommandError, match=cause):
        command("restore", backup, "--overwrite")
    assert (Player.objects.count(), ratings(system)) == (3, {"Ann": 1516, "Bob": 1484})


def test_another_kind_of_file_is_neither_restored_nor_written_over(backup, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(CommandError, match="not a whole backup"):
        command("restore", notes, "--overwrite")
    with pytest.raises(CommandError, match="is no backup"):
        command("backup", notes)
    with pytest.raises(CommandError, match="No such file"):
        command("backup", tmp_path / "none" / "site.zip")
    command("backup", backup)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.txt", "site.zip"]


def test_it_is_of_one_moment_and_holds_up_no_writer(tmp_path, system, ann, monkeypatch):
    write = writing._write

    def with_a_game_in_between(archive, model):
        if model is Game:
            [game] = at_once(lambda: make.recorded(system, ann, make.guest("Late"), ranked=False))
            assert isinstance(game, Game)
        return write(archive, model)

    monkeypatch.setattr(writing, "_write", with_a_game_in_between)
    command("backup", path := tmp_path / "site.zip")
    command("restore", path, "--overwrite")
    assert (Player.objects.count(), Game.objects.count()) == (1, 0)


def test_a_backup_in_the_first_format_opens_whole(client):
    command("restore", Path(__file__).with_name("backup-format-1.zip"))
    assert ratings(GameSystem.objects.get(slug="mesbg")) == {"Ann": 1531, "Gus": 1484, "Hal": 1485}
    assert [(str(e), e.place) for e in Event.objects.get().entries.order_by("place", "id")] == [
        ("Ann", 1),
        ("Gus", 2),
        ("Hal", 3),
    ]
    page = submit(client, "/accounts/login/", login="ann0@example.com", password=make.PASSWORD)
    assert "Your ratings" in text(page)


def test_a_kill_would_leave_no_file_and_an_earlier_ones_draft_is_removed(backup, monkeypatch):
    draft = backup.with_name(f".{backup.name}.k3x_9abc")
    write, seen = writing._write, set()

    def watched(*args):
        seen.update(backup.parent.iterdir())
        return write(*args)

    monkeypatch.setattr(writing, "_write", watched)
    command("backup", backup)
    draft.touch()
    assert seen == {backup}
    command("backup", backup)
    assert list(backup.parent.iterdir()) == [backup]
