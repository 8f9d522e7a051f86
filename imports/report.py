"""Tells whoever ran an import what it read and what it did."""

from collections.abc import Iterator

from imports.planning import Plan
from imports.reading.sheet import Sheet


def report(sheet: Sheet, plan: Plan, *, dry_run: bool) -> Iterator[str]:
    taken = ", ".join(
        field if field == header else f'{field} from "{header}"'
        for field, header in sheet.headers.items()
    )
    yield f"Read as {sheet.encoding}. Columns: {taken}."
    if sheet.unused_headers:
        yield f"Columns not used: {', '.join(sheet.unused_headers)}."
    for kind, rows in (
        ("guests", plan.new_players),
        ("armies", plan.new_armies),
        ("scenarios", plan.new_scenarios),
    ):
        if rows:
            yield f"New {kind} ({len(rows)}): {', '.join(row.name for row in rows)}."
    for name, near in plan.near_matches.items():
        yield f'Warning: "{name}" is new, but looks like "{near}".'
    for line in plan.conflicts:
        yield (
            f"Warning: line {line} has the date and players of a game that is already here, "
            "but another result. It goes in as a second game."
        )
    for row in plan.bad_rows:
        yield f"Skipped {row}."
    if sheet.byes:
        yield f"Byes are not games: {sheet.byes} left out."
    if plan.already_here:
        yield f"Already here: {plan.already_here} of the file's games."
    if plan.other_kind:
        yield f"Warning: {plan.other_kind} of those differ in being ranked, and stay as they are."
    if plan.unconfirmed:
        yield f"Warning: {plan.unconfirmed} of those await confirmation, and count only then."
    games, ranked = len(plan.entries), sum(entry.row.ranked for entry in plan.entries)
    yield (
        f"{'Would import' if dry_run else 'Imported'} {games} {'game' if games == 1 else 'games'} "
        f"into {plan.system.name}: {ranked} ranked, {games - ranked} casual."
    )
