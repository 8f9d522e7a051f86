"""The questions that every format answers, with the answers that most formats give."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from random import Random
from typing import TYPE_CHECKING

from events.models import Entry, Event, Round
from events.pairing.swiss import RoundDraw
from events.standings import EntryStanding
from events.table_rows import TableRow

if TYPE_CHECKING:
    from events.pairing_input import PairingInput
    from events.state import EventState


class EventFormat(ABC):
    """A `check_` method refuses with a ValidationError. Call it under the event's lock."""

    # Otherwise the number of players decides, once round 1 is published.
    organizer_sets_rounds = True
    allows_grudges = True
    # Whether its losers go out.
    eliminates = False

    def __init__(self, event: Event) -> None:
        self.event = event

    # Pairing a round

    def entries_to_pair(self, state: "EventState") -> list[Entry]:
        """A ringer sits in only when that saves someone a bye."""
        entries = [entry for entry in state.entries.values() if entry.is_in]
        players = [entry for entry in entries if not entry.ringer]
        ringers = [entry for entry in entries if entry.ringer]
        return players + ringers[: len(players) % 2]

    def complete_input(self, given: "PairingInput", state: "EventState") -> "PairingInput":
        """Adds whatever else `pair` needs to know of the event."""
        return given

    @staticmethod
    @abstractmethod
    def pair(given: "PairingInput", random: Random) -> RoundDraw:
        """Who meets whom. It runs with no lock held, so it may read only its input."""

    def planned_rounds(self, first: Round, players: int) -> int:
        """As round 1 is published."""
        return self.event.planned_rounds

    # What may happen next

    def has_more_rounds(self, latest: Round | None) -> bool:
        if latest and latest.bracket_size:
            return latest.bracket_size > 2
        event = self.event
        return latest is None or latest.number < event.planned_rounds or bool(event.cut_size)

    def follows_results(self, draft: Round) -> bool:
        """Whether a changed result could change this draw."""
        return True

    def may_fill_bye(self, round: Round) -> bool:
        """Whether a latecomer can still be seated against its bye."""
        return not round.bracket_size or round.number == 1

    def check_settings(self) -> None:
        return None

    def check_changes(self, changed: Set[str]) -> None:
        """`changed` names the settings that differ from the stored ones."""
        return

    def check_entry(self, entry: Entry) -> None:
        """Before someone takes a place, who may be unsaved."""
        return

    def check_newcomers(self, entries: Sequence[Entry]) -> None:
        """Before several unsaved entries take places together, in this order."""
        for entry in entries:
            self.check_entry(entry)

    def check_swap(self, draft: Round) -> None:
        return None

    # Who is placed where

    @property
    def has_bracket(self) -> bool:
        return self.eliminates or bool(self.event.cut_size)

    def earns_points(self, pairing: TableRow) -> bool:
        """A top cut earns none: it decides places by itself."""
        return pairing.slot is None

    def bracket_tiebreak(self, standing: EntryStanding) -> int:
        """Orders those who got as far as each other in a bracket, lowest first."""
        return standing.place or 0
