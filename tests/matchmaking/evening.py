"""Runs a club's nights through the services, with players known by name."""

from matchmaking.roll import Roll
from matchmaking.services.night_pairing import close_and_pair
from matchmaking.services.series import start_series
from matchmaking.services.sign_ups import Wishes, book_table, drop_out, sign_up
from players.models import Player
from tests.support import make


class Evening:
    """A weekly night. `night` is the date that the other methods are about."""

    def __init__(self, system, club, organizer, **values):
        self.system, self.club, self.organizer = system, club, organizer
        values = {"name": "Club night", "first_day": make.days_ago(-3), "tables": 4} | values
        self.series = start_series(club=club, values=values, actor=organizer)
        self.turn_to(0)

    def turn_to(self, index):
        self.pk = self.series.nights.all()[index].pk
        self.url = self.night.get_absolute_url()
        return self

    @property
    def night(self):
        return self.series.nights.select_related("series").get(pk=self.pk)

    def __getitem__(self, name):
        """A member of the club, who is made when first named."""
        if (player := Player.objects.filter(name=name).first()) is None:
            self.club.memberships.create(player=(player := make.member(name)), role="member")
        return player

    def come(self, *names, **wishes):
        for name in names:
            sign_up(night=self.night, wishes=self.wishes(**wishes), actor=self[name])
        return self

    def wishes(self, **wishes):
        return Wishes(**{"system": self.system} | wishes)

    def book(self, one, two, **wishes):
        wishes = self.wishes(**wishes)
        return book_table(night=self.night, opponent=self[two], wishes=wishes, actor=self[one])

    def drop(self, name):
        drop_out(night=self.night, player=self[name], actor=self[name])

    def pair(self):
        close_and_pair(night=self.night, actor=self.organizer)
        return self.tables()

    def tables(self):
        games = (it for it in Roll(self.night).games if it.table.number)
        return {"".join(sorted([str(it.one), str(it.two)])) for it in games}

    def waiting(self):
        return "".join(map(str, Roll(self.night).waiting))
