"""Each kind of league, through a random season, against a table that is worked out here."""

from dataclasses import dataclass
from datetime import date
from itertools import combinations
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction

from events.services.fixtures import settle_fixture
from events.services.registration import drop
from events.services.rung_challenges import back_out_of_challenge
from events.state import EventState
from games.services.correcting import void_game
from ladder.people.merging import merge_players, undo_merge
from tests.events.league import AnyOrderLeague
from tests.support import make

NAMES = "ABCDEFG"


@dataclass(eq=False)
class Meeting:
    one: str
    two: str
    # None for a draw.
    winner: str | None
    day: date
    game: object = None
    is_void: bool = False


class Season:
    """Does things through the services, and keeps its own plain record of them."""

    def __init__(self, league, admin, random, clock):
        self.league, self.admin, self.random, self.clock = league, admin, random, clock
        self.meetings, self.dropped = [], set()

    @property
    def present(self):
        return [name for name in NAMES if name not in self.dropped]

    @property
    def standing(self):
        return [it for it in self.meetings if not it.is_void]

    def play(self, one, two, ago=0):
        # Either may be the one to record it.
        one, two = self.random.sample([one, two], 2)
        result = self.random.choice(["win", "win", "loss", "loss", "draw"])
        game = self.league.game(one, two, result, ago=ago, ranked=self.random.random() < 0.5)
        winner = {"win": one, "loss": two}.get(result)
        self.meetings.append(Meeting(one, two, winner, game.played_on, game))

    def correct(self):
        it = self.random.choice([it for it in self.standing if it.game])
        result = self.random.choice(["win", "loss"]) if it.winner is None else "draw"
        if it.winner and self.random.random() < 0.7:
            result = "loss" if it.winner == it.one else "win"
        make.corrected(it.game, by=self.admin, result=result)
        it.winner = {"win": it.one, "loss": it.two}.get(result)

    def void(self):
        it = self.random.choice([it for it in self.standing if it.game])
        void_game(game=it.game, actor=self.admin)
        it.is_void = True
        return it

    def drop(self):
        name = self.random.choice(self.present)
        drop(entry=self.league.entry(name), actor=self.admin)
        self.dropped.add(name)

    def merge(self):
        """Into another player of the same name, who has never entered."""
        name = self.random.choice(self.present)
        duplicate = self.league.entry(name).player
        return merge_players(duplicate=duplicate, kept=make.member(name), actor=self.admin)

    def run(self, meet, check, *, after_void=lambda meeting: None):
        for step in range(26):
            self.clock.shift(60)
            if step == 12:
                self.drop()
            elif step == 15:
                merge = self.merge()
            elif step == 22:
                undo_merge(merge=merge, actor=self.admin)
            elif step in (6, 13, 18, 24):
                self.correct()
            elif step in (8, 20):
                after_void(self.void())
            else:
                meet()
            check()


def points_of(meetings, win, draw, loss):
    points = dict.fromkeys(NAMES, 0)
    for it in meetings:
        for name in (it.one, it.two):
            points[name] += draw if it.winner is None else win if it.winner == name else loss
    return points


def assert_table(league, points, listed):
    """With no tiebreakers, a place is one more than the number who have more points."""
    own = {name: points[name] for name in listed}
    assert league.places() == {
        name: (1 + sum(other > it for other in own.values()), it) for name, it in own.items()
    }


@pytest.fixture(params=range(3))
def season(request, system, club, admin, time_machine):
    time_machine.move_to("2026-06-17 10:00 +0000")

    def begin(format, **settings):
        league = AnyOrderLeague(system, club, admin, NAMES, format, tiebreakers=[], **settings)
        return Season(league.start(), admin, Random(request.param), time_machine)

    return begin


def test_fixtures(season):
    it = season("fixtures", rules={"meets_twice": True})

    def left_to_play():
        pairs = [set(pair) for pair in combinations(NAMES, 2)] * 2
        for meeting in it.standing:
            pairs.remove({meeting.one, meeting.two})
        return pairs

    def meet():
        one, two = sorted(it.random.choice([p for p in left_to_play() if not p & it.dropped]))
        if it.random.random() < 0.85:
            return it.play(one, two, ago=it.random.randrange(25))
        between = (f for f in EventState(it.league.event).fixtures if not f.is_settled)
        fixture = next(f for f in between if set(map(str, f.entries)) == {one, two})
        settle_fixture(fixture=fixture, ruling="forfeit2", due_on=fixture.due_on, actor=it.admin)
        return it.meetings.append(Meeting(one, two, str(fixture.entry1), fixture.due_on))

    def check():
        points = points_of(it.standing, 3, 1, 0)
        for pair in left_to_play():
            for name in pair - it.dropped if pair & it.dropped else ():
                points[name] += 3
        assert_table(it.league, points, NAMES)

    it.run(meet, check)


def test_an_open_league(season):
    rules = {"max_games": 4, "max_games_a_week": 2, "max_meetings": 1}
    it, were_over = season("open_league", rules=rules, preset="3-2-2"), set()

    def check():
        counted = []
        for meeting in sorted(it.standing, key=lambda m: m.day):
            pair, week = {meeting.one, meeting.two}, meeting.day.strftime("%W")
            own = [[m for m in counted if name in (m.one, m.two)] for name in pair]
            if all(
                len(games) < 4
                and sum(m.day.strftime("%W") == week for m in games) < 2
                and not any({m.one, m.two} == pair for m in games)
                for games in own
            ):
                counted.append(meeting)
            else:
                were_over.add(meeting)
        listed = {*it.present, *(name for m in counted for name in (m.one, m.two))}
        assert_table(it.league, points_of(counted, 3, 2, 2), listed)

    it.run(lambda: it.play(*it.random.sample(it.present, 2), ago=it.random.randrange(16)), check)
    assert len(were_over) > 3


def test_a_challenge_ladder(season):
    it = season("ladder", rules={"reach": 2})

    def rungs():
        rung = {name: at for at, name in enumerate(NAMES)}
        for meeting in it.standing:
            loser = meeting.one if meeting.winner == meeting.two else meeting.two
            if meeting.winner and (low := rung[meeting.winner]) > (high := rung[loser]):
                rung = {name: at + (high <= at < low) for name, at in rung.items()}
                rung[meeting.winner] = high
        return sorted(it.present, key=rung.get)

    def meet():
        order = rungs()
        at = it.random.randrange(1, len(order))
        if at > 2:
            with pytest.raises(ValidationError, match="not within"), transaction.atomic():
                it.league.challenge(order[at], order[at - 3])
        holder = order[max(0, at - it.random.choice([1, 2]))]
        challenge = it.league.challenge(order[at], holder)
        if it.random.random() < 0.8:
            return it.play(order[at], holder)
        back_out_of_challenge(fixture=challenge, actor=challenge.entry2.player)
        return it.meetings.append(Meeting(order[at], holder, order[at], make.days_ago(0)))

    def withdraw(meeting):
        """Voiding its game has opened the challenge again."""
        fixture = it.league.event.fixtures.get(game=meeting.game)
        if not {meeting.one, meeting.two} & it.dropped:
            back_out_of_challenge(fixture=fixture, actor=fixture.entry1.player)

    def check():
        assert it.league.order() == "".join(rungs())

    it.run(meet, check, after_void=withdraw)
    assert it.league.order() != "".join(it.present)
