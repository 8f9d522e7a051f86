"""Runs an event through the services, with players known by name."""

from events.models import Event, Pairing
from events.services.event_setup import change_event, create_event, publish_event
from events.services.finishing import finish_event
from events.services.manual_pairing import swap_players
from events.services.registration import NewEntry, add_entries, change_entry, leave
from events.services.results import enter_results
from events.services.rounds import pair_round, publish_round
from events.state import EventState
from events.table_result import PlayedResult
from ratings.ledger.updating import catch_up
from tests.support import make


class Hall:
    def __init__(self, system, club, organizer, names, **settings):
        self.organizer, today = organizer, make.days_ago(0)
        values = {"name": "Open", "system": system, "club": club, "seed": 1, "planned_rounds": 3}
        values |= {"starts_on": today, "ends_on": today} | settings
        event = create_event(values=values, actor=organizer)
        publish_event(event=event, actor=organizer)
        self.pk, self.url = event.pk, event.get_absolute_url()
        self.players = {}
        self.add(*names)

    @property
    def event(self):
        return Event.objects.get(pk=self.pk)

    def add(self, *names, **details):
        self.players |= {name: make.member(name) for name in names}
        newcomers = [NewEntry(self.players[name], **details) for name in names]
        return add_entries(event=self.event, newcomers=newcomers, actor=self.organizer)

    def entry(self, name):
        return self.event.entries.get(player__name=name)

    def change(self, **values):
        change_event(event=self.event, values=values, actor=self.organizer)

    def set(self, name, **values):
        change_entry(entry=self.entry(name), values=values, actor=self.organizer)

    def drop(self, *names):
        for name in names:
            leave(entry=self.entry(name), actor=self.organizer)

    def draft(self, *pairs):
        """Pairs the next round, then swaps players until the given pairs are in it."""
        number = self.event.rounds.count() + 1
        round = pair_round(event=self.event, number=number, actor=self.organizer)
        for one, two in pairs:
            one = self.entry(one)
            here = round.pairings.of(one).get()
            now = next((entry for entry in here.entries if entry != one), None)
            if two is None and now:
                swap = one, round.pairings.get(entry2=None).entry1
            elif two and now is None:
                there = round.pairings.of(self.entry(two)).get()
                swap = one, next(entry for entry in there.entries if str(entry) != two)
            elif two and str(now) != two:
                swap = now, self.entry(two)
            else:
                continue
            swap_players(round=round, one=swap[0], other=swap[1], actor=self.organizer)
        return round

    def pair(self, *pairs):
        round = self.draft(*pairs)
        publish_round(round=round, actor=self.organizer)
        round.refresh_from_db()
        return round

    def table(self, name, round=None):
        tables = Pairing.objects.of(self.entry(name)).with_names().order_by("round__number")
        return tables.get(round__number=round) if round else tables.last()

    def played(self, name, own, other, round=None, **details):
        """A result at this player's table, with their VP first."""
        first = str(self.table(name, round).entry1) == name
        return PlayedResult(
            score1=own if first else other, score2=other if first else own, **details
        )

    def enter(self, name, outcome, round=None):
        outcomes = {self.table(name, round): outcome}
        enter_results(event=self.event, outcomes=outcomes, actor=self.organizer)
        catch_up(self.event.system_id)

    def score(self, name, own=10, other=6, round=None):
        self.enter(name, self.played(name, own, other, round), round)

    def play(self, *pairs):
        """A whole round. The first of each given pair wins; elsewhere, the earlier name does."""
        round = self.pair(*pairs)
        winners = {pair[0] for pair in pairs}
        for pairing in round.pairings.exclude(entry2=None):
            self.score(min(map(str, pairing.entries), key=lambda name: (name not in winners, name)))
        return pairs_of(round)

    def finish(self):
        finish_event(event=self.event, actor=self.organizer)

    def lines(self):
        progress = EventState(self.event)
        return {str(progress.entries[line.entrant]): line for line in progress.standings()}

    def places(self):
        return {name: (line.place, line.points) for name, line in self.lines().items()}


def pairs_of(round):
    return {"".join(sorted(map(str, pairing.entries))) for pairing in round.pairings.all()}
