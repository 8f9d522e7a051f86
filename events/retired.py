"""What a release offered and nothing here uses. Only `core.old_names` leads to it."""

from events.formats import format_of, next_stage
from events.formats.knockout import Knockout
from events.formats.round_robin import RoundRobin
from events.models import Entry, Event, Round
from events.pairing.swiss import IdPairs
from events.pairing_input import DrawnTable, PairingInput, draw_round
from events.state import EventState


def draw(brief: PairingInput) -> tuple[list[DrawnTable], list[IdPairs]]:
    # With nothing scheduled, a round robin pairs as Swiss does.
    return draw_round(brief, RoundRobin.pair if brief.bracket is None else Knockout.pair)


def to_be_paired(progress: EventState) -> list[Entry]:
    return progress.next_stage.entries_to_pair(progress)


def has_more_rounds(event: Event, latest: Round | None) -> bool:
    return format_of(event).has_more_rounds(latest)


def next_is_knockout(event: Event, rounds_played: int) -> bool:
    return next_stage(event, rounds_played).eliminates
