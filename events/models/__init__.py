from events.models.entry import Adjustment, Award, Entry
from events.models.event import Event
from events.models.round import Pairing, Report, Round

__all__ = ["Adjustment", "Award", "Entry", "Event", "Pairing", "Report", "Round"]
