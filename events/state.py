"""An event's published rounds, read once, and what follows from them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import filterfalse

from django.db.models import Sum

from events.cut import Cut
from events.formats import format_of, next_stage
from events.formats.base import EventFormat
from events.models import Adjustment, Entry, Event, Pairing, Round
from events.scoring import Ending
from events.standings import EntryStanding, SideResult, standings
from games.models import Result


class EventState:
    def __init__(self, event: Event, *, before_round: int | None = None) -> None:
        self.event = event
        self._rounds = event.rounds.filter(published=True)
        if before_round:
            self._rounds = self._rounds.filter(number__lt=before_round)

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self._rounds)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        entries = self.event.entries.select_related("player", "army", "evil_army")
        return {entry.pk: entry for entry in entries.order_by("player__search_name", "id")}

    @cached_property
    def pairings(self) -> list[Pairing]:
        pairings = Pairing.objects.filter(round__in=self._rounds).select_related("game")
        return list(pairings.order_by("round__number", "id"))

    @cached_property
    def history(self) -> defaultdict[int, list[Pairing]]:
        """Each entry's tables, in round order."""
        history = defaultdict(list)
        for pairing in self.pairings:
            for entry_id in pairing.entry_ids:
                history[entry_id].append(pairing)
        return history

    @cached_property
    def cut(self) -> Cut:
        return Cut(self.event, self.rounds, self.pairings)

    @property
    def next_stage(self) -> EventFormat:
        return next_stage(self.event, len(self.rounds))

    def met(self, entry_id: int) -> frozenset[int]:
        tables = self.history[entry_id]
        return frozenset(other for pairing in tables for other in pairing.entry_ids) - {entry_id}

    def byes(self, entry_id: int) -> int:
        return sum(pairing.entry2_id is None for pairing in self.history[entry_id])

    def tables_used(self, entry_id: int) -> set[int]:
        """Someone fixed to a table has no objection to it."""
        if self.entries[entry_id].fixed_table:
            return set()
        return {pairing.table for pairing in self.history[entry_id] if pairing.table}

    def sides_played(self, entry_id: int) -> list[bool]:
        """True for Good."""
        return [
            pairing.first_is_good == (pairing.entry1_id == entry_id)
            for pairing in self.history[entry_id]
            if pairing.game_id and pairing.first_is_good is not None
        ]

    def standings(
        self, *, final: bool | None = None, adjusted: bool = False
    ) -> list[EntryStanding]:
        """Of everyone who has been paired or is yet to be. Bonuses count from a top cut on."""
        event = self.event
        final = event.is_finished if final is None else final
        listed = [
            entry
            for entry in self.entries.values()
            if self.history[entry.pk] or (entry.is_in and not entry.ringer and not final)
        ]
        adjusted = adjusted or final or bool(event.cut_size and self.cut.rounds)
        adjustments = Adjustment.objects.filter(entry__event=event).values_list("entry")
        lines = standings(
            [entry.pk for entry in listed],
            self._side_results(),
            scoring=event.scoring,
            tiebreakers=event.tiebreakers_in_use,
            ringers={entry.pk for entry in listed if entry.ringer},
            adjustments=dict(adjustments.annotate(total=Sum("points")).order_by())
            if adjusted
            else {},
        )
        by_entry = {line.entrant: line for line in lines}
        for pairing in filterfalse(format_of(event).earns_points, self.pairings):
            for side in side_results(pairing) if pairing.entry2_id else ():
                by_entry[side.entrant].cut_results.append(side)
        return self.cut.reorder(lines)

    def _side_results(self) -> Iterator[SideResult]:
        for pairing in filter(format_of(self.event).earns_points, self.pairings):
            yield from side_results(pairing)


def side_results(pairing: Pairing) -> list[SideResult]:
    """One for each seat, or none while the table is out."""
    if not pairing.ending:
        return []
    one, two, ending = pairing.entry1_id, pairing.entry2_id, Ending(pairing.ending)
    if two is None:
        return [SideResult(one, None, ending, 1)]
    scores, vp = (float(not pairing.forfeited1), float(not pairing.forfeited2)), None
    if game := pairing.game:
        scores = Result(game.result).score, 1 - Result(game.result).score
        if game.score1 is not None and game.score2 is not None:
            vp = game.score1, game.score2
    return [
        SideResult(one, two, ending, scores[0], vp, pairing.killed_leader1),
        SideResult(two, one, ending, scores[1], vp and vp[::-1], pairing.killed_leader2),
    ]
