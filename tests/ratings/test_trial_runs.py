"""Trying other settings on a history that is too long for a request."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import GameSystem
from ladder import tasks
from ladder.accounts import delete_account
from ladder.people.merging import merge_players
from ratings import trial_runs
from ratings.engine.elo import EloRules
from ratings.models import StaleMark, TrialRun
from ratings.stats import settings_trial
from ratings.tasks import run_trials
from tests.support import make
from tests.support.background import sweep
from tests.support.oracle import ratings
from tests.support.pages import command, press, soup, text

pytestmark = pytest.mark.both_databases

URL = "/manage/systems/skirmish/try/"
BOLD = EloRules(k_tiers=((0, 64),))


@pytest.fixture(autouse=True)
def long_history(system, ann, bob, monkeypatch):
    monkeypatch.setattr(trial_runs, "MAX_GAMES_IN_REQUEST", 1)
    monkeypatch.setattr(settings_trial, "CHUNK_SIZE", 1)
    make.played(system, ann, bob)
    make.played(system, ann, bob)


@pytest.fixture
def client(as_, admin):
    return as_(admin)


def start(client, k=64):
    return client.get(URL, {"k0": k}).url


def test_the_page_waits_for_a_worker_and_then_offers_to_apply(client, as_, system, organizer):
    address = start(client)
    waiting = client.get(address)
    assert "Waiting for its turn… 0%" in text(waiting, "#outcome")
    assert soup(waiting).select_one("#outcome noscript a")["href"] == address.split("#")[0]
    assert as_(organizer).get(address).status_code == 403

    sweep()
    page = client.get(address)
    assert text(page, ".stats dd") == "0.64921 0.60948 0.69315"
    assert not soup(page).select("#outcome [hx-trigger]")
    assert (ratings(system)["Ann"], StaleMark.objects.count()) == (1531, 0)
    press(client, page, "Apply the settings tried")
    sweep()
    assert ratings(system) == {"Ann": 1558, "Bob": 1442}


def test_a_run_gives_what_the_request_would(system):
    run = trial_runs.start_run(system, BOLD)
    run_trials()
    run.refresh_from_db()
    stored, direct = trial_runs.outcome_of(run), settings_trial.try_rules(system, BOLD)
    assert stored.top == direct.top
    for one, other in ((stored.now, direct.now), (stored.tried, direct.tried)):
        assert (one.games, one.log_loss, one.bands) == (other.games, other.log_loss, other.bands)


def test_progress_shows_and_a_second_worker_leaves_every_run_alone(client, monkeypatch):
    address, seen = start(client), []
    start(client, k=10)

    def watched(system, rules, on_replayed):
        monkeypatch.undo()
        monkeypatch.setattr(trial_runs, "MAX_GAMES_IN_REQUEST", 1)
        for _game in range(4):
            on_replayed(1)
            run_trials()
            seen.append(text(client.get(address), "#outcome label"))
        assert TrialRun.objects.filter(touched_at=None).count() == 1

    monkeypatch.setattr(trial_runs, "try_rules", watched)
    run_trials()
    assert seen == [f"Replaying the games… {percent}%" for percent in (25, 50, 75, 100)]
    assert {run.state for run in TrialRun.objects.all()} == {"done"}


def test_asking_again_joins_a_run_under_way_but_never_reuses_a_finished_one(
    client, system, ann, bob
):
    first = start(client)
    assert start(client) == first
    sweep()
    make.played(system, ann, bob)
    second = start(client)
    sweep()
    assert "over 2 ranked games" in text(client.get(first))
    assert "over 3 ranked games" in text(client.get(second))


def test_a_run_is_shown_only_for_the_settings_that_it_compared(client):
    address = start(client)
    sweep()
    assert client.get(address.replace("k0=64", "k0=10")).status_code == 302
    assert client.get(address.replace("run=", "run=x")).status_code == 302
    GameSystem.objects.update(k_tiers=[[0, 20]])
    assert client.get(address).status_code == 302


def test_the_sweep_makes_up_for_a_lost_message_or_a_dead_worker(client, settings, monkeypatch):
    start(client)
    sent, settings.REDIS_URL = [], "redis://unused"
    monkeypatch.setattr(tasks, "enqueue_on_commit", sent.append)
    tasks.sweep()
    TrialRun.objects.update(touched_at=timezone.now())
    tasks.sweep()
    assert sent == [run_trials]
    TrialRun.objects.update(touched_at=timezone.now() - trial_runs.STALLED_AFTER)
    tasks.sweep()
    assert sent == [run_trials] * 2
    run_trials()
    assert TrialRun.objects.get().state == "done"


def test_a_failure_is_shown_and_not_repeated(client, monkeypatch):
    monkeypatch.setattr(trial_runs, "try_rules", lambda *args: 1 / 0)
    address = start(client)
    sweep()
    assert "stopped halfway" in text(client.get(address))
    assert tasks.waiting_jobs() == []
    assert start(client) != address


def test_an_old_run_is_deleted_and_its_address_starts_another(client):
    address = start(client)
    sweep()
    TrialRun.objects.update(made_at=timezone.now() - trial_runs.KEPT_FOR - timedelta(seconds=1))
    sweep()
    assert not TrialRun.objects.exists()
    assert "Waiting for its turn" in text(client.get(address, follow=True))


def test_a_result_names_nobody_who_was_merged_or_deleted_since(client, system, admin, bob, cat):
    twin = make.guest("Twin")
    make.recorded(system, cat, twin, by=admin)
    address = start(client)
    sweep()
    assert {"Twin", "Bob", "Ann"} <= set(text(client.get(address), ".board").split())
    merge_players(duplicate=twin, kept=make.guest("Kept"), actor=admin)
    delete_account(player=bob, actor=bob)
    assert {"Twin", "Bob", "Ann"} & set(text(client.get(address), ".board").split()) == {"Ann"}


@pytest.mark.django_db(transaction=True)
def test_a_restore_drops_the_runs(client, tmp_path):
    start(client)
    command("backup", tmp_path / "site.zip")
    command("restore", tmp_path / "site.zip", "--overwrite")
    assert not TrialRun.objects.exists()
