"""Turns a planned event into a finished one, once its games are stored."""

from collections.abc import Mapping
from datetime import datetime

from events.models import Event
from events.services.event_setup import free_event_slug
from events.services.imported_events import ImportedTable, add_imported_tables
from events.services.locking import lock_event
from games.play_order import ORDER_STEP
from imports.plan.choices import ImportChoices
from imports.plan.events import EventPlan
from players.models import Batch


def write_event(
    plan: EventPlan,
    choices: ImportChoices,
    batch: Batch,
    stored: Mapping[int, tuple[int, datetime]],
) -> None:
    """`stored` has each line's game and its moment."""
    tables = []
    for round, game in plan.games:
        game_id, moment = stored[game.row.line]
        seats = [(game.player1, game.army1), (game.player2, game.army2)]
        tables.append(ImportedTable(round, game.row.day, moment, seats, game_id, game.scenario))
    # Only a round of nothing but byes takes this.
    last = max(table.played_at for table in tables) + ORDER_STEP
    for round, row, player in plan.byes:
        tables.append(ImportedTable(round, row.day, last, [(player, None)], None, None))
    event = lock_event(plan.existing) if plan.existing else _new_event(plan, choices, batch)
    add_imported_tables(event, tables)


def _new_event(plan: EventPlan, choices: ImportChoices, batch: Batch) -> Event:
    rows = [game.row for _round, game in plan.games]
    sizes = {row.points for row in rows}
    event = Event.with_unpublished.create(
        batch=batch,
        name=plan.name,
        slug=free_event_slug(plan.name),
        state=Event.State.FINISHED,
        system=choices.system,
        club=choices.club,
        starts_on=min(row.day for row in rows),
        ends_on=max(row.day for row in rows),
        points=sizes.pop() if len(sizes) == 1 else None,
        takes_sign_ups=False,
        ranked=any(row.ranked for row in rows),
        preset=choices.scoring,
        gives_podium=False,
    )
    if choices.actor:
        event.organizers.add(choices.actor)
    return event
