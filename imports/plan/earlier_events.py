"""Finds the event that a file has more of: by games that it repeats, or else by its name."""

from collections.abc import Mapping
from datetime import timedelta

from core.names import match_key
from events.models import Event, Pairing
from games.models import GameSystem
from imports.plan.event_plan import EventPlan, NotAnEvent
from imports.plan.existing_games import StoredGame
from imports.reading.rounds import FIRST_NAMED_ROUND
from imports.reading.rows import GameRow
from players.models import Player

# How long after an event a file of later rounds may still be more of it. A cup of the same name
# may have its own semi-final next week, but no event starts at round 3.
NUMBERED_ROUNDS_FOLLOW_WITHIN = timedelta(days=120)
NAMED_ROUNDS_FOLLOW_WITHIN = timedelta(days=2)


class EarlierEvents:
    def __init__(self, system: GameSystem | None, actor: Player | None) -> None:
        self._actor, self._extended = actor, set[int]()
        self._by_name: dict[str, list[Event]] = {}
        events = Event.objects.public().filter(system_id=(system and system.pk) or 0)
        for event in events.order_by("-starts_on", "-pk"):
            self._by_name.setdefault(match_key(event.name), []).append(event)

    def plan_for(
        self, rows: list[GameRow], stored: Mapping[int, StoredGame]
    ) -> tuple[EventPlan, dict[int, int]]:
        """With the number that each of the file's rounds gets."""
        rounds = sorted({row.round for row in rows})
        numbers = {round: number for number, round in enumerate(rounds, 1)}
        here = {
            stored[r.line].game_id: numbers[r.round] for r in rows if r.is_game and r.line in stored
        }
        if here:
            return self._sharing_games(here, numbers)
        if not rows[0].event_key and (event := self._continued_by(rows, rounds[0])):
            plan, tables = self._extension(event)
            last = max(tables.values(), default=0)
            later = [round for round in rounds if round > last]
            numbers = {r: r for r in rounds} | {r: n for n, r in enumerate(later, last + 1)}
            return plan, numbers
        return EventPlan(rows[0].event, None), numbers

    def _sharing_games(
        self, here: dict[int, int], numbers: dict[int, int]
    ) -> tuple[EventPlan, dict[int, int]]:
        """Those games must be in one event, and as many rounds apart as the file says."""
        first = Pairing.objects.filter(game=min(here)).select_related("round__event").first()
        if first is None:
            raise NotAnEvent
        plan, tables = self._extension(first.round.event)
        skipped = first.round.number - here[min(here)]
        if skipped < 0 or any(
            tables.get(game) != number + skipped for game, number in here.items()
        ):
            raise NotAnEvent
        return plan, {round: number + skipped for round, number in numbers.items()}

    def _continued_by(self, rows: list[GameRow], first_round: int) -> Event | None:
        day, within = min(row.day for row in rows), NUMBERED_ROUNDS_FOLLOW_WITHIN
        if first_round >= FIRST_NAMED_ROUND:
            within = NAMED_ROUNDS_FOLLOW_WITHIN
        elif first_round <= 1:
            within = timedelta()
        begun = (
            it for it in self._by_name.get(match_key(rows[0].event), []) if it.starts_on <= day
        )
        event = next(begun, None)
        is_more = event and event.has_started and first_round and day - event.ends_on <= within
        return event if is_more else None

    def _extension(self, event: Event) -> tuple[EventPlan, dict[int | None, int]]:
        """With the round of each game that it has."""
        is_theirs = self._actor is None or event.is_run_by(self._actor)
        if not (event.batch_id and event.is_finished and is_theirs) or event.pk in self._extended:
            raise NotAnEvent
        self._extended.add(event.pk)
        plan, tables = EventPlan(event.name, event), dict[int | None, int]()
        for pairing in Pairing.objects.filter(round__event=event).with_players():
            if pairing.slot is not None:
                raise NotAnEvent
            plan.seat(pairing.round.number, *(entry.player for entry in pairing.entries))
            tables[pairing.game_id] = max(pairing.round.number, tables.get(pairing.game_id, 0))
        return plan, tables
