"""The ways to run an event. Callers ask its format, and never test which one it is."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from events.formats.any_order import AnyOrder
from events.formats.base import EventFormat
from events.formats.challenge_ladder import ChallengeLadder
from events.formats.fixtures import Fixtures
from events.formats.knockout import Knockout, TopCut
from events.formats.open_league import OpenLeague
from events.formats.round_robin import RoundRobin
from events.formats.swiss import Swiss
from events.models import Event

FORMATS: dict[str, type[EventFormat]] = {
    Event.Format.SWISS: Swiss,
    Event.Format.ROUND_ROBIN: RoundRobin,
    Event.Format.KNOCKOUT: Knockout,
    Event.Format.FIXTURES: Fixtures,
    Event.Format.OPEN_LEAGUE: OpenLeague,
    Event.Format.CHALLENGE_LADDER: ChallengeLadder,
}
IN_ANY_ORDER = [name for name, it in FORMATS.items() if not it.has_rounds]


def format_of(event: Event) -> EventFormat:
    return FORMATS[event.format](event)


def league_format(event: Event) -> AnyOrder:
    """For what only a league that is played in any order can do."""
    if not isinstance(found := format_of(event), AnyOrder):
        raise ValidationError(_("%s is played in rounds.") % event)
    return found


def next_stage(event: Event, rounds_played: int) -> EventFormat:
    """What pairs the next round: the event's format, and after its rounds any top cut."""
    is_cut = event.cut_size and rounds_played >= event.planned_rounds
    return TopCut(event) if is_cut else format_of(event)
