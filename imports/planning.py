"""Works out what importing a sheet would do, without writing anything."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from games.details import day_problem, points_problem, vp_problem
from games.models import Army, Game, GameSystem, Scenario
from imports.matching import Entry, Named, Names, army_names, player_names, scenario_names
from imports.reading.errors import BadCell, BadRow
from imports.reading.sheet import Row, Sheet
from imports.repeats import EarlierGames
from players.models import Player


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
    unconfirmed: int
    # The lines that share a stored game's day and players, but not its result.
    conflicts: list[int]


def plan_import(sheet: Sheet, system: GameSystem, *, today: date) -> Plan:
    players, armies, scenarios = player_names(), army_names(system), scenario_names(system)
    earlier = EarlierGames(system)
    former_names = dict(earlier.match_by_words(sheet.rows))
    still_here = Player.objects.listed().in_bulk(set(former_names.values()))
    for name, player_id in former_names.items():
        if player_id in still_here:
            players.also_known_as(name, still_here[player_id])

    entries, bad_rows = {}, list(sheet.bad_rows)
    # In the file's order, so that its first spelling of a name is the one kept.
    for row in sorted(sheet.rows, key=lambda row: row.line):
        try:
            if row.line not in earlier.matched:
                _check(row, system, today)
                entries[row.line] = _look_up(row, players, armies, scenarios)
        except BadCell as bad:
            bad_rows.append(BadRow(row.line, str(bad)))
    in_order = [entries[row.line] for row in sheet.rows if row.line in entries]
    earlier.match_by_players(in_order)
    matched = [(row, game) for row in sheet.rows if (game := earlier.matched.get(row.line))]

    new = [entry for entry in in_order if entry.row.line not in earlier.matched]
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
        other_kind=sum(game.ranked != row.ranked for row, game in matched),
        unconfirmed=sum(game.status == Game.Status.PENDING for _row, game in matched),
        conflicts=sorted(e.row.line for e in new if earlier.has_another_result_for(e)),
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
