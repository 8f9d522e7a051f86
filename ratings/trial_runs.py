"""Tries other rating settings in the background, where a history is too long for a request."""

import logging
from dataclasses import asdict, astuple
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import GameSystem
from players.models import Player
from ratings.engine.backtest import Accuracy, CalibrationBand
from ratings.engine.elo import EloRules
from ratings.ledger.inputs import games_since, rules_of
from ratings.models import BEGINNING, TrialRun
from ratings.stats.current import Rating
from ratings.stats.settings_trial import RankChange, SettingsTrial, try_rules

logger = logging.getLogger(__name__)

# So many are replayed twice in about a tenth of a second.
MAX_GAMES_IN_REQUEST = 1000
# A worker gives a sign of life after each chunk of games, which takes under a second.
STALLED_AFTER = timedelta(minutes=1)
KEPT_FOR = timedelta(hours=1)


def needs_worker(system: GameSystem) -> bool:
    return games_since(system.pk, BEGINNING)[MAX_GAMES_IN_REQUEST:].exists()


def runs_of(system: GameSystem, rules: EloRules) -> QuerySet[TrialRun]:
    """Those that compare these rules with the ones that the system has now."""
    return TrialRun.objects.filter(**_question(system, rules))


def start_run(system: GameSystem, rules: EloRules) -> TrialRun:
    """Joins the same trial if it is under way. A finished one may lack the latest games."""
    under_way = runs_of(system, rules).filter(state=TrialRun.State.UNFINISHED).first()
    return under_way or TrialRun.objects.create(**_question(system, rules))


def _question(system: GameSystem, rules: EloRules) -> dict[str, Any]:
    current, tried = asdict(rules_of(system)), asdict(rules)
    return {"system": system, "current_rules": current, "tried_rules": tried}


def next_run() -> TrialRun | None:
    """The oldest unfinished one, unless a worker has it. One at a time leaves room for ratings."""
    run = TrialRun.objects.filter(state=TrialRun.State.UNFINISHED).order_by("pk").first()
    return run if run and TrialRun.objects.filter(_is_free(), pk=run.pk).exists() else None


def _is_free() -> Q:
    is_silent = Q(touched_at=None) | Q(touched_at__lt=timezone.now() - STALLED_AFTER)
    return Q(is_silent, state=TrialRun.State.UNFINISHED)


def work_through_runs() -> None:
    while run := next_run():
        row = TrialRun.objects.filter(pk=run.pk)
        if not row.filter(_is_free()).update(touched_at=timezone.now(), percent=0):
            return
        try:
            _work_on(run)
        except Exception:
            logger.exception("Trial %s of rating settings failed", run.pk)
            row.update(state=TrialRun.State.FAILED)


def _work_on(run: TrialRun) -> None:
    row = TrialRun.objects.filter(pk=run.pk, state=TrialRun.State.UNFINISHED)
    replayed, total = 0, 2 * games_since(run.system_id, BEGINNING).count()

    def show_progress(games: int) -> None:
        nonlocal replayed
        replayed += games
        # Games may have been added since they were counted.
        row.update(percent=100 * replayed // max(total, replayed), touched_at=timezone.now())

    tiers = tuple((games, k) for games, k in run.tried_rules["k_tiers"])
    trial = try_rules(run.system, EloRules(**run.tried_rules | {"k_tiers": tiers}), show_progress)
    row.update(
        state=TrialRun.State.DONE,
        outcome=_as_json(trial) if trial else None,
        # They may have changed while it waited.
        current_rules=asdict(rules_of(run.system)),
    )


def delete_old_runs() -> None:
    old = TrialRun.objects.filter(made_at__lt=timezone.now() - KEPT_FOR)
    # Looking first spares SQLite's one writer a turn in every sweep.
    if old.exists():
        old.delete()


def _as_json(trial: SettingsTrial) -> dict[str, Any]:
    """Players go by id, so that no name outlives its account."""
    return {
        "accuracies": [
            (it.games, it.log_loss, [astuple(band) for band in it.bands])
            for it in (trial.now, trial.tried)
        ],
        "top": [
            {
                "player": it.player.pk,
                "rank": it.rank,
                "rating": (it.rating.value, it.rating.games),
                "rank_now": it.rank_now,
                "rating_now": (it.rating_now.value, it.rating_now.games),
            }
            for it in trial.top
        ],
    }


def outcome_of(run: TrialRun) -> SettingsTrial | None:
    """It leaves out a player who has been merged or removed since."""
    if run.outcome is None:
        return None
    now, tried = (
        Accuracy(games, log_loss, [CalibrationBand(*band) for band in bands])
        for games, log_loss, bands in run.outcome["accuracies"]
    )
    players = Player.objects.visible().in_bulk([row["player"] for row in run.outcome["top"]])

    def rating(value: int, games: int) -> Rating:
        return Rating(value, games, run.system)

    top = [
        RankChange(
            player, row["rank"], rating(*row["rating"]), row["rank_now"], rating(*row["rating_now"])
        )
        for row in run.outcome["top"]
        if (player := players.get(row["player"]))
    ]
    return SettingsTrial(now, tried, top)
