"""The demo's leagues that are played in any order: one of each kind, under way."""

from datetime import date, timedelta
from random import Random
from typing import Any

from events.formats.challenge_ladder import ChallengeLadder
from events.models import Entry, Event
from events.services.event_setup import create_event
from events.services.league_field import start_league
from events.services.league_games import count_for_league
from events.services.registration import NewEntry, add_entries
from events.services.rung_challenges import challenge_for_rung
from events.state import EventState
from games.details import GameDetails
from games.models import GameSystem, Result
from games.services.recording import record_game
from ladder.demo.season import DemoPlayer

DESCRIPTION = "A **simulated** league: its players and results are made up."
DAYS_UNDER_WAY = 24


class DemoLeagues:
    def __init__(self, regulars: list[DemoPlayer], today: date) -> None:
        """The first regular is the demo's player, and the second its organizer."""
        self.regulars, self.today, self.random = regulars, today, Random(19)
        self.me, self.organizer = regulars[0].player, regulars[1].player

    def add_leagues(self, mesbg: GameSystem, forty_k: GameSystem, aos: GameSystem) -> None:
        rules = {"groups": 2, "promoted": 1, "period_days": 14, "points_step": 100}
        league = self._league("Escalation League", mesbg, 10, "fixtures", rules, points=400)
        _overdue, *played = league.fixtures.filter(period__lte=2).exclude(entry1__player=self.me)
        for fixture in played:
            self._play(league, *fixture.entries)

        rules = {"max_games": 15, "max_games_a_week": 4}
        league = self._league("Drop-in League", forty_k, 6, "open_league", rules, preset="3-2-2")
        for _ in range(7):
            self._play(league, *self.random.sample(list(league.entries.all()), 2))

        league = self._league("Champion's Ladder", aos, 7, "ladder", {})
        for below in (6, 3, 5):
            rungs = ChallengeLadder(league).rungs(EventState(league))
            challenge_for_rung(holder=rungs[below - 2], actor=rungs[below].player)
            if below != 5:
                self._play(league, rungs[below], rungs[below - 2], days_ago=0)

    def _league(
        self, name: str, system: GameSystem, size: int, kind: str, rules: Any, **values: Any
    ) -> Event:
        first_day = self.today - timedelta(DAYS_UNDER_WAY)
        values |= {"name": name, "system": system, "club": self.regulars[1].club}
        values |= {"starts_on": first_day, "ends_on": first_day + timedelta(weeks=12)}
        values |= {"format": kind, "league_rules": rules, "description": DESCRIPTION, "seed": size}
        event = create_event(values=values, actor=self.organizer)
        keen = [it for it in self.regulars if system in it.armies and it.player != self.organizer]
        newcomers = [NewEntry(it.player, it.armies[system][0]) for it in keen[:size]]
        add_entries(event=event, newcomers=newcomers, actor=self.organizer)
        start_league(event=event, actor=self.organizer)
        event.refresh_from_db()
        return event

    def _play(self, event: Event, one: Entry, two: Entry, *, days_ago: int | None = None) -> None:
        scores = self.random.sample(range(4, 20), 2)
        ago = self.random.randrange(1, DAYS_UNDER_WAY) if days_ago is None else days_ago
        details = GameDetails(
            player1=one.player,
            player2=two.player,
            played_on=self.today - timedelta(ago),
            result=Result.from_scores(*scores),
            score1=scores[0],
            score2=scores[1],
            army1=one.army,
            army2=two.army,
            club=event.club,
        )
        recorded = record_game(
            system=event.system, details=details, actor=one.player, another_game=True
        )
        count_for_league(event=event, game=recorded.game, actor=one.player, tells=False)
