"""Keeps rounds in order in time, and their games in step with the event."""

from collections.abc import Set
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from events.models import Event, Pairing, Round
from games.details import GameDetails
from games.play_order import ORDER_STEP, earlier_moment, is_back_dated, next_moment
from games.services.event_games import save_managed_game
from players.audit import audit, update_audited
from players.models import Player, SiteSettings


def default_day(event: Event, previous: Round | None) -> date:
    """Today while the event is being played. When it is being typed up, the last round's day."""
    site, earliest = SiteSettings.load(), previous.played_on if previous else event.starts_on
    # A last day that was left blank, or overrun, must not hold later rounds back.
    runs_live = previous is not None and not is_back_dated(previous.played_at, zone=site.zone)
    is_on = earliest <= site.today() and (runs_live or site.today() <= event.ends_on)
    return site.today() if is_on else earliest


def extend_to(event: Event, day: date, *, actor: Player) -> None:
    update_audited("changed", event, {"ends_on": max(event.ends_on, day)}, actor=actor)


def round_moment(event: Event, day: date, previous: Round | None) -> datetime:
    moment = next_moment(event.system, day, zone=SiteSettings.load().zone)
    return max(moment, previous.played_at + ORDER_STEP) if previous else moment


def table_moment(pairing: Pairing, day: date) -> datetime:
    """On a day of its own, a game still stands between that day's earlier and later rounds."""
    round, game = pairing.round, pairing.game
    if game and (kept := game.played_at if day == game.played_on else earlier_moment(game, day)):
        return kept
    if day == round.played_on:
        return round.played_at
    event = round.event
    tables = Pairing.objects.filter(round__event=event, game__played_on=day)
    moments: dict[int, Any] = dict(tables.values_list("round__number", "game__played_at"))
    rounds = event.rounds.filter(published=True, played_on=day)
    moments.update(rounds.values_list("number", "played_at"))
    if later := [number for number in moments if number >= round.number]:
        moment: datetime = moments[min(later)] - ORDER_STEP * (min(later) - round.number)
        return moment
    after = [at + ORDER_STEP * (round.number - number) for number, at in moments.items()]
    return max([next_moment(event.system, day, zone=SiteSettings.load().zone), *after])


def sync_rounds(
    event: Event, *, changed: Set[str], actor: Player, days: dict[int, date] | None = None
) -> None:
    """Moves the rounds named in `days`, and any outside the event's dates; then their games.

    The games take on only the `changed` fields, because imported ones may differ in the others.
    One with a date of its own keeps it.
    """
    previous, today, moved = None, SiteSettings.load().today(), {}
    for round in event.rounds.all():
        earliest = previous.played_on if previous else event.starts_on
        day = min(max((days or {}).get(round.number, round.played_on), earliest), event.ends_on)
        if day != round.played_on or (previous and round.played_at <= previous.played_at):
            if day > today and round.pairings.filter(game__played_on=round.played_on).exists():
                raise ValidationError(_("%s has results, so it cannot move to the future.") % round)
            moved[round.pk] = round.played_on
            _move(round, day, previous, actor)
        previous = round
    for pairing in Pairing.objects.filter(round__event=event).exclude(game=None).with_names():
        fields = changed if days is None or pairing.round.number in days else set()
        follows = pairing.game and pairing.game.played_on == moved.get(pairing.round_id)
        if fields := fields | ({"played_on"} if follows else set()):
            sync_game(pairing, event, changed=fields, actor=actor)


def _move(round: Round, day: date, previous: Round | None, actor: Player) -> None:
    before = {"played_on": round.played_on.isoformat(), "played_at": round.played_at.isoformat()}
    earlier = earlier_moment(round, day)
    if earlier is None or (previous and earlier <= previous.played_at):
        earlier = round_moment(round.event, day, previous)
    round.played_on, round.played_at = day, earlier
    round.save()
    audit("moved", round, actor=actor, before=before, after={"played_on": day})


def sync_game(pairing: Pairing, event: Event, *, changed: Set[str], actor: Player) -> None:
    if game := pairing.game:
        new = {
            field: it
            for field, it in details_from_event(pairing, event).items()
            if field in changed
        }
        save_managed_game(
            game,
            system=event.system,
            details=replace(GameDetails.of(game), **new),
            played_at=pairing.round.played_at if "played_on" in changed else game.played_at,
            basis=game.basis,
            vouched_by=game.vouched_by,
            actor=actor,
        )


def details_from_event(pairing: Pairing, event: Event) -> dict[str, Any]:
    """All that the event, not the players, decides about a game."""
    return {
        "played_on": pairing.round.played_on,
        "ranked": event.ranked,
        "scenario": pairing.scenario_in_play,
        "points": event.points,
        "club": event.club,
    }
