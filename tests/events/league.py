"""Runs a league that is played in any order, with players known by name."""

from events.models import Fixture
from events.services.league_field import start_league
from events.services.league_games import count_for_league
from events.services.rung_challenges import challenge_for_rung
from events.state import EventState
from games.services.confirming import confirm_game
from tests.events.hall import Hall
from tests.support import make


class AnyOrderLeague(Hall):
    """It began 30 days ago, with its players seeded in the order given."""

    def __init__(self, system, club, organizer, names, format, *, rules=None, **settings):
        days = {"starts_on": make.days_ago(30), "ends_on": make.days_ago(-60)}
        settings = days | {"format": format, "league_rules": rules or {}} | settings
        super().__init__(system, club, organizer, names, **settings)
        self.system = system

    def start(self):
        for seed, entry in enumerate(self.event.entries.all(), 1):
            self.event.entries.filter(pk=entry.pk).update(seed=seed)
        start_league(event=self.event, actor=self.organizer)
        return self

    def game(self, one, two, result="win", *, confirmed=True, **details):
        """Recorded by the first, for the league."""
        one, two = self.entry(one).player, self.entry(two).player
        game = make.recorded(self.system, one, two, result, **details)
        count_for_league(event=self.event, game=game, actor=one, tells=False)
        return confirm_game(game=game, actor=two) if confirmed and game.is_pending else game

    def fixture(self, one, two):
        names = [one, two]
        between = Fixture.objects.filter(entry1__player__name__in=names, event=self.pk)
        return between.filter(entry2__player__name__in=names).last()

    def challenge(self, challenger, holder):
        return challenge_for_rung(holder=self.entry(holder), actor=self.entry(challenger).player)

    def order(self):
        state = EventState(self.event)
        return "".join(str(state.entries[it.entrant]) for it in state.standings() if it.place)
