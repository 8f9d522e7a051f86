"""The World's club nights, challenges and leagues that are played in any order."""

from events.services.registration import NewEntry, add_entries
from matchmaking.models import PlayPreferences
from matchmaking.services.challenges import Terms, challenge_player, invite_club
from matchmaking.services.preferences import block_player, switch_calendar
from matchmaking.services.sign_ups import add_to_night
from tests.events.league import AnyOrderLeague
from tests.matchmaking.evening import Evening
from tests.support import make


class ClubWeek:
    """Ann has signed up for the second night, and is without a game at the third."""

    def __init__(self, world):
        self.world, ann, olu = world, world.ann, world.olu
        world.club.memberships.create(player=ann, role="member")
        self.evening = Evening(world.system, world.club, olu, tables=9)
        self.evening.turn_to(1).come("Ann")
        self.evening.turn_to(2).come("Bob", "Olu", points=500).come("Ann", points=900).pair()
        night, wishes = self.evening.night, self.evening.wishes()
        add_to_night(night=night, player=world.gus, wishes=wishes, actor=olu)
        self.fixtures = self._league("Winter", "fixtures", world.bob, ann, olu).start()
        self.played = self.fixtures.game("Ann", "Olu", ranked=False, ago=9)
        self.ladder = self._league("Rungs", "ladder", world.bob, ann, olu).start()
        self.rung = self.ladder.challenge("Olu", "Ann")
        self._league("Spring", "open_league", world.bob, ann)
        self._league("Autumn", "open_league", world.bob, ann).start().finish()
        switch_calendar(on=True, actor=ann)

    def _league(self, name, format, *players):
        world = self.world
        league = AnyOrderLeague(world.system, world.club, world.olu, [], format, name=name)
        add_entries(event=league.event, newcomers=map(NewEntry, players), actor=world.olu)
        return league

    def grow(self, number, member, guest):
        """Returns its names for the route table."""
        world, evening = self.world, self.evening
        for index in range(3):
            night = evening.turn_to(index).night
            add_to_night(night=night, player=guest, wishes=evening.wishes(), actor=world.olu)
        for league in (self.fixtures, self.ladder):
            add_entries(event=league.event, newcomers=[NewEntry(member)], actor=world.olu)
        terms = Terms(system=world.system, day=make.days_ago(-5 - number), ranked=True)
        block_player(player=guest, actor=world.ann)
        first, second, paired = evening.series.nights.values_list("pk", flat=True)[:3]
        return {
            "series": evening.series.pk,
            "night": first,
            "own_night": second,
            "paired_night": paired,
            "fixture": self.fixtures.fixture("Ann", "Bob").pk,
            "played_fixture": self.fixtures.fixture("Ann", "Olu").pk,
            "league_game": self.played.pk,
            "rung": self.rung.pk,
            "challenge": challenge_player(opponent=world.ann, terms=terms, actor=member).pk,
            "open_invitation": invite_club(club=world.club, terms=terms, actor=world.olu).pk,
            "day": str(terms.day),
            "calendar_key": PlayPreferences.objects.get().calendar_key,
        }
