"""Events, entries, rounds and leagues."""

from events.models.entry import Adjustment, ArmyList, Award, Entry
from events.models.event import Event
from events.models.fixture import Fixture
from events.models.hall import Announcement, Webhook
from events.models.league import League, LeagueAward, Leg
from events.models.round import Pairing, Report, Round

__all__ = [
    "Adjustment",
    "Announcement",
    "ArmyList",
    "Award",
    "Entry",
    "Event",
    "Fixture",
    "League",
    "LeagueAward",
    "Leg",
    "Pairing",
    "Report",
    "Round",
    "Webhook",
]
