"""Works out which events a file's rows make, or add rounds to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.names import match_key
from events.models import Event, Pairing
from events.models.event import MAX_PLAYERS, MAX_ROUNDS
from imports.plan.existing_games import StoredGame
from imports.plan.names import MatchedRow, NameLookup
from imports.reading.errors import BadCell, BadRow, FileRefused, quoted
from imports.reading.events import events_in
from imports.reading.rows import NO_ROUND, GameRow
from imports.reading.sheet import Sheet
from players.models import Player

WITHOUT_EVENTS_HINT = "or bring the games in alone"


@dataclass
class EventPlan:
    name: str
    # One that an earlier import made, where this file has more of it.
    existing: Event | None
    # Each with the number of its round.
    games: list[tuple[int, MatchedRow]] = field(default_factory=list)
    byes: list[tuple[int, GameRow, Player]] = field(default_factory=list)
    _seats: set[tuple[int, int]] = field(default_factory=set)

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


@dataclass
class EventPlans:
    events: list[EventPlan] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    # Events whose new games come in alone, because the rest are here in some other form.
    partly_here: list[str] = field(default_factory=list)
    # The lines that may have been meant for one of the events, but lack its name or a round.
    outside: list[int] = field(default_factory=list)


def plan_events(
    sheet: Sheet,
    new: Mapping[int, MatchedRow],
    stored: Mapping[int, StoredGame],
    players: NameLookup[Player],
    actor: Player | None,
) -> EventPlans:
    """`new` and `stored` are by line."""
    plans = EventPlans()
    for rows in events_in([*sheet.rows, *sheet.byes]):
        if not any(row.line in new for row in rows):
            continue
        numbers = {round: n for n, round in enumerate(sorted({row.round for row in rows}), 1)}
        here = {stored[r.line].game_id: numbers[r.round] for r in rows if r.line in stored}
        plan = _extension(here, actor) if here else EventPlan(rows[0].event, None)
        if plan is None:
            plans.partly_here.append(rows[0].event)
            continue
        for row in sorted(rows, key=lambda row: (not row.player2, row.line)):
            try:
                _add(plan, numbers[row.round], row, new.get(row.line), players)
            except BadCell as bad:
                plans.bad_rows.append(BadRow(row.line, str(bad)))
        if len(numbers) > MAX_ROUNDS or plan.players > MAX_PLAYERS:
            raise FileRefused(
                f"{quoted(plan.name)} is too big for an event, which takes {MAX_PLAYERS:,} "
                f"players and {MAX_ROUNDS} rounds. Split it, {WITHOUT_EVENTS_HINT}.",
                setting="scoring",
            )
        if plan.games:
            plans.events.append(plan)
    names = {match_key(plan.name) for plan in plans.events}
    days = {game.row.day for plan in plans.events for _round, game in plan.games}
    plans.outside = [
        row.line
        for row in (game.row for game in (new.values() if names else ()))
        if (row.round == NO_ROUND and match_key(row.event) in names)
        or (not row.event and row.day in days)
    ]
    return plans


def _add(
    plan: EventPlan, round: int, row: GameRow, game: MatchedRow | None, names: NameLookup[Player]
) -> None:
    if game:
        busy = plan.seat(round, game.player1, game.player2)
    elif not row.player2:
        busy = plan.seat(round, player := names.find(row.player1))
        if busy and plan.existing:
            # The earlier import brought this bye.
            return
    else:
        return
    if busy:
        raise BadCell(
            f"{quoted(busy.name)} is twice in one round of {quoted(plan.name)}; "
            f"fix that, {WITHOUT_EVENTS_HINT}"
        )
    if game:
        plan.games.append((round, game))
    else:
        plan.byes.append((round, row, player))


def _extension(rounds_by_game: dict[int, int], actor: Player | None) -> EventPlan | None:
    """None unless those games are in one imported event, in the rounds that the file says."""
    first = Pairing.objects.filter(game=min(rounds_by_game)).select_related("round__event").first()
    event = first.round.event if first else None
    if event is None or event.batch_id is None or not event.is_finished:
        return None
    if actor and not event.is_run_by(actor):
        return None
    plan, found = EventPlan(event.name, event), {}
    for pairing in Pairing.objects.filter(round__event=event).with_names():
        plan.seat(pairing.round.number, *(entry.player for entry in pairing.entries))
        found[pairing.game_id] = pairing.round.number
    return plan if rounds_by_game.items() <= found.items() else None
