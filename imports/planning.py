"""Works out what importing a sheet would do, without writing anything."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from games.details import day_problem, points_problem, vp_problem
from games.models import Army, Game, GameSystem, Result, Scenario
from imports.matching import Named, Names, army_names, player_names, scenario_names
from imports.reading.errors import BadCell, BadRow
from imports.reading.outcomes import Outcome
from imports.reading.sheet import Row, Sheet
from players.models import Player


class Entry(NamedTuple):
    """A row with its names looked up."""

    row: Row
    player1: Player
    player2: Player
    army1: Army | None
    army2: Army | None
    scenario: Scenario | None


@dataclass(frozen=True)
class Plan:
    # Unsaved, if the import is to create it.
    system: GameSystem
    entries: list[Entry]
    bad_rows: list[BadRow]
    new_players: list[Player]
    new_armies: list[Army]
    new_scenarios: list[Scenario]
    near_matches: dict[str, str]
    already_here: int
    # How many of those the site has as casual where the file says ranked, or the reverse.
    other_kind: int
    # The lines that share a stored game's day and players, but not its result.
    conflicts: list[int]


class _Stored(NamedTuple):
    outcome: Outcome
    ranked: bool


_Meeting = tuple[date, int, int]


def plan_import(sheet: Sheet, system: GameSystem, *, today: date) -> Plan:
    players, armies, scenarios = player_names(), army_names(system), scenario_names(system)
    entries, bad_rows = {}, list(sheet.bad_rows)
    # In the file's order, so that its first spelling of a name is the one kept.
    for row in sorted(sheet.rows, key=lambda row: row.line):
        try:
            _check(row, system, today)
            entries[row.line] = _look_up(row, players, armies, scenarios)
        except BadCell as bad:
            bad_rows.append(BadRow(row.line, str(bad)))
    in_order = [entries[row.line] for row in sheet.rows if row.line in entries]

    stored = _stored_games(system, in_order)
    matched = _take_matches(in_order, stored)
    new = [entry for entry in in_order if entry.row.line not in matched]
    new_players = _unsaved(player for e in new for player in (e.player1, e.player2))
    new_armies = _unsaved(army for e in new for army in (e.army1, e.army2))
    new_scenarios = _unsaved(entry.scenario for entry in new)
    return Plan(
        system=system,
        entries=new,
        bad_rows=sorted(bad_rows),
        new_players=new_players,
        new_armies=new_armies,
        new_scenarios=new_scenarios,
        near_matches=players.near_matches(new_players)
        | armies.near_matches(new_armies)
        | scenarios.near_matches(new_scenarios),
        already_here=len(matched),
        other_kind=sum(game.ranked != entries[line].row.ranked for line, game in matched.items()),
        conflicts=sorted(entry.row.line for entry in new if stored.get(_meeting_of(entry)[0])),
    )


def _check(row: Row, system: GameSystem, today: date) -> None:
    problem = (
        day_problem(row.day, today)
        or vp_problem(row.outcome.score1, system)
        or vp_problem(row.outcome.score2, system)
        or points_problem(row.points)
    )
    if problem:
        raise BadCell(problem[0].lower() + problem[1:].rstrip("."))


def _look_up(
    row: Row, players: Names[Player], armies: Names[Army], scenarios: Names[Scenario]
) -> Entry:
    one, two = players.find(row.player1), players.find(row.player2)
    if one == two:
        raise BadCell("a player cannot play against themselves")
    army1, army2 = (armies.find(name) if name else None for name in (row.army1, row.army2))
    return Entry(
        row, one, two, army1, army2, scenarios.find(row.scenario) if row.scenario else None
    )


def _unsaved(rows: Iterable[Named | None]) -> list[Named]:
    unsaved: dict[int, Named] = {}
    for row in rows:
        if row is not None and row.pk is None:
            unsaved[id(row)] = row
    return list(unsaved.values())


def _meeting(day: date, one: int, two: int, outcome: Outcome) -> tuple[_Meeting, Outcome]:
    """The same, whichever player is written first."""
    if one <= two:
        return (day, one, two), outcome
    return (day, two, one), Outcome(1 - outcome.result, outcome.score2, outcome.score1)


def _meeting_of(entry: Entry) -> tuple[_Meeting, Outcome]:
    return _meeting(entry.row.day, entry.player1.pk or 0, entry.player2.pk or 0, entry.row.outcome)


def _stored_games(system: GameSystem, entries: list[Entry]) -> dict[_Meeting, list[_Stored]]:
    stored = defaultdict(list)
    if system.pk and entries:
        days = [entry.row.day for entry in entries]
        games = Game.objects.filter(system=system, played_on__range=(min(days), max(days)))
        # An imported game that was then voided must not come back with the next import.
        games = games.filter(~Q(status=Game.Status.VOID) | Q(batch__isnull=False))
        for day, one, two, result, score1, score2, ranked in games.values_list(
            "played_on", "player1", "player2", "result", "score1", "score2", "ranked"
        ).iterator():
            meeting, outcome = _meeting(
                day, one, two, Outcome(Result(result).score, score1, score2)
            )
            stored[meeting].append(_Stored(outcome, ranked))
    return dict(stored)


def _take_matches(
    entries: list[Entry], stored: dict[_Meeting, list[_Stored]]
) -> dict[int, _Stored]:
    """Pairs rows, by line, with stored games, each once: identical rows are separate games."""
    matched: dict[int, _Stored] = {}
    for same in (Outcome.__eq__, _same_but_for_missing_scores):
        for entry in entries:
            meeting, outcome = _meeting_of(entry)
            games = [] if entry.row.line in matched else stored.get(meeting, [])
            if game := next((game for game in games if same(game.outcome, outcome)), None):
                games.remove(game)
                matched[entry.row.line] = game
    return matched


def _same_but_for_missing_scores(one: Outcome, other: Outcome) -> bool:
    return one.result == other.result and None in (one.score1, other.score1)
