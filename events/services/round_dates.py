"""Keeps rounds in order in time, and their games in step with the event."""

from collections.abc import Set
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from events.models import Event, Pairing, Round
from games.details import GameDetails
from games.play_order import ORDER_STEP, next_moment
from games.services.event_games import save_managed_game
from players.models import Player, SiteSettings


def default_day(event: Event, previous: Round | None) -> date:
    """Today during the event. Afterwards, when it is being typed up, the last round's day."""
    earliest, today = (
        previous.played_on if previous else event.starts_on,
        SiteSettings.load().today(),
    )
    return today if earliest <= today <= event.ends_on else earliest


def round_moment(event: Event, day: date, previous: Round | None) -> datetime:
    moment = next_moment(event.system, day, zone=SiteSettings.load().zone)
    return max(moment, previous.played_at + ORDER_STEP) if previous else moment


def sync_rounds(
    event: Event, *, changed: Set[str], actor: Player, days: dict[int, date] | None = None
) -> None:
    """Moves the rounds named in `days`, and any outside the event's dates; then their games.

    The games take on only the `changed` fields, because imported ones may differ in the others.
    """
    previous, today, moved = None, SiteSettings.load().today(), set()
    for round in event.rounds.all():
        earliest = previous.played_on if previous else event.starts_on
        day = min(max((days or {}).get(round.number, round.played_on), earliest), event.ends_on)
        if day != round.played_on or (previous and round.played_at <= previous.played_at):
            if day > today and round.pairings.exclude(game=None).exists():
                raise ValidationError(_("%s has results, so it cannot move to the future.") % round)
            round.played_on, round.played_at = day, round_moment(event, day, previous)
            round.save()
            moved.add(round.pk)
        previous = round
    for pairing in Pairing.objects.filter(round__event=event).exclude(game=None).with_names():
        fields = changed if days is None or pairing.round.number in days else set()
        if fields := fields | ({"played_on"} if pairing.round_id in moved else set()):
            sync_game(pairing, event, changed=fields, actor=actor)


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
