"""Works out which events a file's rows make, or add rounds to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from core.names import match_key
from events.models import Event, Pairing
from events.models.event import MAX_PLAYERS, MAX_ROUNDS
from games.models import GameSystem
from imports.plan.existing_games import StoredGame
from imports.plan.exported_events import details_of, problem_with
from imports.plan.names import MatchedRow, NameLookup
from imports.reading.errors import BadCell, BadRow, quoted
from imports.reading.event_details import EventDetails
from imports.reading.events import events_in
from imports.reading.rounds import FIRST_NAMED_ROUND, NO_ROUND
from imports.reading.rows import GameRow
from imports.reading.sheet import Sheet
from players.models import Player

WITHOUT_EVENTS_HINT = "so its games come in alone"
# How long after an event a file of later rounds may still be more of it. A cup of the same name
# may have its own semi-final next week, but no event starts at round 3.
NUMBERED_ROUNDS_FOLLOW_WITHIN = timedelta(days=120)
NAMED_ROUNDS_FOLLOW_WITHIN = timedelta(days=2)


@dataclass
class EventPlan:
    name: str
    # One that an earlier import made, where this file has more of it.
    existing: Event | None
    # Each with the number of its round.
    games: list[tuple[int, MatchedRow]] = field(default_factory=list)
    byes: list[tuple[int, GameRow, Player]] = field(default_factory=list)
    _seats: set[tuple[int, int]] = field(default_factory=set)
    forfeits: list[tuple[int, GameRow, Player, Player]] = field(default_factory=list)
    # From Escalade's own export.
    details: EventDetails | None = None

    def seat(self, round: int, *players: Player) -> Player | None:
        """Returns whoever already has a table in that round, and then seats nobody."""
        # A new guest has no id yet, but is one object wherever the file names them.
        seats = {(round, player.pk or -id(player)): player for player in players}
        if taken := seats.keys() & self._seats:
            return seats[taken.pop()]
        self._seats.update(seats)
        return None

    @property
    def players(self) -> int:
        return len({player for _round, player in self._seats})

    @property
    def unplayed(self) -> list[tuple[int, GameRow, list[Player]]]:
        """Its byes and forfeits."""
        byes = [(round, row, [player]) for round, row, player in self.byes]
        return byes + [(round, row, [one, two]) for round, row, one, two in self.forfeits]


@dataclass
class EventPlans:
    events: list[EventPlan] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    # Events whose new games come in alone, because the rest are here in some other form.
    partly_here: list[str] = field(default_factory=list)
    # The lines that may have been meant for one of the events, but lack its name or a round.
    outside: list[int] = field(default_factory=list)
    # Why other rows with an event and a round make no event.
    not_made: list[str] = field(default_factory=list)


class _NoEventError(Exception):
    """With no reason, part of it is here already."""


def plan_events(
    sheet: Sheet,
    new: Mapping[int, MatchedRow],
    stored: Mapping[int, StoredGame],
    players: NameLookup[Player],
    actor: Player | None,
    *,
    system: GameSystem | None = None,
    keyed: Mapping[str, Player] | None = None,
) -> EventPlans:
    """`new` and `stored` are by line. `keyed` has an export's players."""

    def players_of(row: GameRow) -> list[Player]:
        names = [(row.key1, row.player1), (row.key2, row.player2)]
        return [(keyed or {}).get(key) or players.find(name) for key, name in names if name]

    plans, earlier = EventPlans(), _EarlierEvents(system, actor)
    for rows in events_in([*sheet.rows, *sheet.byes, *sheet.forfeits]):
        if not any(row.is_game and row.line in new for row in rows):
            continue
        try:
            plan, numbers = earlier.plan_for(rows, stored)
            plans.bad_rows += _fill(plan, rows, numbers, new, players_of)
            _check(plan, rows, numbers)
        except _NoEventError as why:
            if why.args:
                plans.not_made.append(f"{quoted(rows[0].event)} {why}, {WITHOUT_EVENTS_HINT}")
            else:
                plans.partly_here.append(rows[0].event)
        else:
            plans.events.append(plan)
    names = {match_key(plan.name) for plan in plans.events}
    days = {game.row.day for plan in plans.events if not plan.details for _, game in plan.games}
    plans.outside = [
        row.line
        for row in (game.row for game in (new.values() if names else ()))
        if (row.round == NO_ROUND and match_key(row.event) in names)
        or (not row.event and row.day in days)
    ]
    return plans


def _fill(
    plan: EventPlan,
    rows: list[GameRow],
    numbers: Mapping[int, int],
    new: Mapping[int, MatchedRow],
    players_of: Callable[[GameRow], list[Player]],
) -> list[BadRow]:
    bad_rows = []
    for row in sorted(rows, key=lambda row: (not row.is_game, row.line)):
        round, game = numbers[row.round], new.get(row.line) if row.is_game else None
        if row.is_game and not game:
            continue
        try:
            seated = [game.player1, game.player2] if game else players_of(row)
        except BadCell as bad:
            bad_rows.append(BadRow(row.line, str(bad)))
            continue
        if busy := plan.seat(round, *seated) or (seated[1:] == seated[:1] and seated[0]):
            if not game and plan.existing:
                # The earlier import brought it.
                continue
            raise _NoEventError(f"has {quoted(busy.name)} twice in one round (line {row.line})")
        if game:
            plan.games.append((round, game))
        elif seated[1:]:
            plan.forfeits.append((round, row, seated[0], seated[1]))
        else:
            plan.byes.append((round, row, seated[0]))
    return bad_rows


def _check(plan: EventPlan, rows: list[GameRow], numbers: Mapping[int, int]) -> None:
    if max(numbers.values()) > MAX_ROUNDS or plan.players > MAX_PLAYERS:
        raise _NoEventError(
            f"is too big for an event, which takes {MAX_PLAYERS:,} players and {MAX_ROUNDS} rounds"
        )
    if rows[0].event_key:
        plan.details = details_of(rows)
        if problem := problem_with(plan.details, rows, games=len(plan.games)):
            raise _NoEventError(problem)


class _EarlierEvents:
    """Finds the event that a file has more of: by games that it repeats, or else by its name."""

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
            raise _NoEventError
        plan, tables = self._extension(first.round.event)
        skipped = first.round.number - here[min(here)]
        if skipped < 0 or any(
            tables.get(game) != number + skipped for game, number in here.items()
        ):
            raise _NoEventError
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
            raise _NoEventError
        self._extended.add(event.pk)
        plan, tables = EventPlan(event.name, event), dict[int | None, int]()
        for pairing in Pairing.objects.filter(round__event=event).with_players():
            if pairing.slot is not None:
                raise _NoEventError
            plan.seat(pairing.round.number, *(entry.player for entry in pairing.entries))
            tables[pairing.game_id] = max(pairing.round.number, tables.get(pairing.game_id, 0))
        return plan, tables
