"""A league's fixtures as pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from core.prepared import prepared
from events.formats import league_format
from events.formats.any_order import AnyOrder
from events.models import Entry, Event, Fixture
from events.notices.fixtures import ruling_in_words
from events.state import EventState
from games.models import Game, Result
from games.record_links import record_link
from players.models import Player, SiteSettings
from ratings.stats.current import CurrentRatings, Rating


@dataclass
class FixtureCard:
    fixture: Fixture
    today: date
    ratings: CurrentRatings
    # Why its game does not count for the league.
    left_out: str = ""

    @cached_property
    def league(self) -> AnyOrder:
        return league_format(self.fixture.event)

    @cached_property
    def is_open(self) -> bool:
        return self.fixture.event.state == Event.State.RUNNING and self.league.is_open(self.fixture)

    @property
    def is_overdue(self) -> bool:
        return self.is_open and self.fixture.due_on < self.today

    @property
    def points(self) -> int | None:
        return self.league.points_size(self.fixture, self.today)

    @property
    def ruling(self) -> str:
        return self.league.ruling_on(self.fixture)

    @property
    def sides(self) -> list[tuple[Entry, Rating | None]]:
        system = self.fixture.event.system_id
        return [(entry, self.ratings.of(entry.player, system)) for entry in self.fixture.entries]

    @property
    def outcome(self) -> str:
        if (game := self.fixture.played) is None:
            return ruling_in_words(self.fixture, self.ruling) if self.ruling else _("Not played")
        scores = [game.score1, game.score2][:: -1 if game.result == Result.LOSS else 1]
        winner = game.player2_id if game.result == Result.LOSS else game.player1_id
        name = next(entry for entry in self.fixture.entries if entry.player_id == winner)
        words = _("Drawn") if game.result == Result.DRAW else _("%s won") % name
        return words if game.score1 is None else f"{words}, {scores[0]}–{scores[1]}"

    def entry_of(self, player: Player | None) -> Entry | None:
        return next((entry for entry in self.fixture.entries if entry.player == player), None)

    def record_link(self, player: Player) -> str:
        """For one of its players, or else for an organizer."""
        event, own = self.fixture.event, self.entry_of(player)
        one = own or self.fixture.entry1
        two = self.fixture.opponent_of(one)
        return record_link(
            event.system,
            two.player,
            player=None if own else one.player,
            army1=one.army_id,
            army2=two.army_id,
            points=self.points,
            ranked=event.ranked,
            club=event.club_id,
            league=event.slug,
        )


def fixture_cards(
    fixtures: Iterable[Fixture], state: EventState | None = None
) -> list[FixtureCard]:
    """Those with games need their league's `state`, to say which are over a limit."""
    if not (fixtures := list(fixtures)):
        return []
    today, left_out = SiteSettings.load().today(), {}
    ratings = CurrentRatings(entry.player for it in fixtures for entry in it.entries)
    if state:
        league = league_format(state.event)
        waiting = {it.pk for it in fixtures if it.played and it.played.is_pending}
        in_prospect = league.left_out(state, with_pending=True) if waiting else {}
        left_out = league.left_out(state) | {pk: in_prospect.get(pk, "") for pk in waiting}
    return [FixtureCard(it, today, ratings, left_out.get(it.pk, "")) for it in fixtures]


def in_list_order(state: EventState) -> list[Fixture]:
    """Those to be played, soonest first, and then the rest, latest first."""
    league = league_format(state.event)
    to_play = sorted(filter(league.is_open, state.fixtures), key=lambda it: it.due_on)
    settled = [it for it in state.fixtures if it.is_settled or league.ruling_on(it)]
    settled.sort(key=lambda it: (it.played.played_on if it.played else date.min, it.pk))
    return to_play + settled[::-1]


def opponents_of(entry: Entry, state: EventState) -> list[FixtureCard]:
    """In a league with no list of fixtures, an unsaved one for everyone whom they may play."""
    league = league_format(state.event)
    if league.has_open_fixtures or state.event.state != Event.State.RUNNING:
        return []
    possible = (league.fixture_for(entry, other, state) for other in state.entries.values())
    return fixture_cards(filter(None, possible))


def fixtures_to_play(player: Player) -> list[Fixture]:
    """In all their running leagues, soonest first."""
    fixtures = (it for it in _unplayed(player) if league_format(it.event).is_open(it))
    return sorted(fixtures, key=lambda fixture: fixture.due_on)


@prepared
def _unplayed(player: Player) -> QuerySet[Fixture]:
    own = Entry.objects.filter(player=player, event__state=Event.State.RUNNING)
    fixtures = Fixture.objects.filter(Q(entry1__in=own) | Q(entry2__in=own), ruling="")
    fixtures = fixtures.filter(Q(game=None) | Q(game__status=Game.Status.VOID))
    return fixtures.select_related("event__system", "entry1__player", "entry2__player", "game")


@prepared
def rung_challenges_to(player: Player) -> QuerySet[Fixture]:
    """Those that wait for their answer."""
    waiting = Fixture.objects.filter(answer_by__isnull=False, event__state=Event.State.RUNNING)
    return waiting.filter(entry2__player=player)
