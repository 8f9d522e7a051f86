"""The ways to run an event. Callers ask its format, and never test which one it is."""

from events.formats.base import EventFormat
from events.formats.knockout import Knockout, TopCut
from events.formats.round_robin import RoundRobin
from events.formats.swiss import Swiss
from events.models import Event

FORMATS: dict[str, type[EventFormat]] = {
    Event.Format.SWISS: Swiss,
    Event.Format.ROUND_ROBIN: RoundRobin,
    Event.Format.KNOCKOUT: Knockout,
}


def format_of(event: Event) -> EventFormat:
    return FORMATS[event.format](event)


def next_stage(event: Event, rounds_played: int) -> EventFormat:
    """What pairs the next round: the event's format, and after its rounds any top cut."""
    is_cut = event.cut_size and rounds_played >= event.planned_rounds
    return TopCut(event) if is_cut else format_of(event)
