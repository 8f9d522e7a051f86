"""An event's single-elimination rounds: who is seeded where, and who has gone through."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from core.ranks import shared_ranks
from events.formats import format_of
from events.models import Event, Pairing, Round
from events.pairing.bracket import Seats, seeding
from events.standings import EntryStanding
from games.models import Result


class Cut:
    def __init__(self, event: Event, rounds: Iterable[Round], pairings: Iterable[Pairing]) -> None:
        self.event = event
        self.rounds = [round for round in rounds if round.bracket_size]
        self.tables: defaultdict[int, dict[int, Pairing]] = defaultdict(dict)
        for pairing in pairings:
            if pairing.slot is not None:
                self.tables[pairing.round_id][pairing.slot] = pairing

    @cached_property
    def seeds(self) -> dict[int, int]:
        """By entry. The seats of the first round give them, so a swap by hand swaps them too."""
        if not self.rounds:
            return {}
        order = seeding(self.rounds[0].bracket_size or 0)
        return {
            entry_id: order[2 * slot + seat]
            for slot, pairing in self.tables[self.rounds[0].pk].items()
            for seat, entry_id in enumerate(pairing.entry_ids)
        }

    def winner(self, pairing: Pairing) -> int | None:
        """None while it is open, and where both forfeited."""
        one, two, game = pairing.entry1_id, pairing.entry2_id, pairing.game
        if two is None:
            return one
        if game is None:
            is_walkover = pairing.ending and pairing.forfeited1 != pairing.forfeited2
            return (two if pairing.forfeited1 else one) if is_walkover else None
        if game.result != Result.DRAW:
            return one if game.result == Result.WIN else two
        if self.event.cut_draws == Event.CutDraws.SEED:
            return min(one, two, key=self.seeds.__getitem__)
        return {True: one, False: two, None: None}[pairing.first_won_decider]

    def undecided(self) -> list[Pairing]:
        """The latest round's drawn tables whose decider is not recorded."""
        latest = self.tables[self.rounds[-1].pk].values() if self.rounds else ()
        return [pairing for pairing in latest if pairing.game and self.winner(pairing) is None]

    def contradicted(self) -> Round | None:
        """A round that seats someone who, as the results now stand, went out in the one before."""
        for earlier, later in pairwise(self.rounds):
            through = {self.winner(pairing) for pairing in self.tables[earlier.pk].values()}
            if any(not through.issuperset(it.entry_ids) for it in self.tables[later.pk].values()):
                return later
        return None

    def next_seats(self) -> Seats:
        last = self.rounds[-1]
        tables = self.tables[last.pk]
        slots = range((last.bracket_size or 0) // 2)
        return [self.winner(tables[slot]) if slot in tables else None for slot in slots]

    def reorder(self, lines: list[EntryStanding]) -> list[EntryStanding]:
        """By how far each got. In a top cut, those who got as far keep their earlier order."""
        if not self.rounds:
            return lines
        # The seats in the last round that each has earned a place in, even if they then dropped.
        reached: dict[int, int] = {}
        for round in self.rounds:
            for pairing in self.tables[round.pk].values():
                reached |= dict.fromkeys(pairing.entry_ids, round.bracket_size or 0)
                if winner := self.winner(pairing):
                    reached[winner] //= 2

        tiebreak = format_of(self.event).bracket_tiebreak

        def level(line: EntryStanding) -> tuple[float, int]:
            return reached.get(line.entrant, float("inf")), tiebreak(line)

        placed = sorted((line for line in lines if line.place), key=level)
        for line, place in zip(placed, shared_ranks(map(level, placed)), strict=True):
            line.place = place
        return placed + [line for line in lines if not line.place]
