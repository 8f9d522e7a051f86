"""Invents two years of club nights for players of known, hidden strength."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from events.simulation import invent_scores
from games.details import GameDetails
from games.models import Army, GameSystem, Result, Scenario
from players.models import Club, Player
from ratings.engine.elo import expected_score

WEEKS = 104
_POINTS_SIZES = {"mesbg": [500, 600, 700, 750, 800]}


@dataclass(frozen=True)
class DemoPlayer:
    player: Player
    club: Club
    strength: float
    # The chance of turning up in a week between these two.
    keenness: float
    first_week: int
    last_week: int
    # The systems they play, their favourite first, and what they own for each.
    armies: dict[GameSystem, list[Army]]


def simulate_season(
    regulars: list[DemoPlayer], *, today: date, random: Random
) -> Iterator[tuple[GameSystem, GameDetails]]:
    scenarios: dict[int, list[Scenario]] = {}
    for scenario in Scenario.objects.order_by("id"):
        scenarios.setdefault(scenario.system_id, []).append(scenario)
    for week in range(WEEKS):
        tables: dict[GameSystem, list[DemoPlayer]] = {}
        for regular in random.sample(regulars, len(regulars)):
            if (
                regular.first_week <= week <= regular.last_week
                and random.random() < regular.keenness
            ):
                weights = [3, 1, 1][: len(regular.armies)]
                tables.setdefault(random.choices(list(regular.armies), weights)[0], []).append(
                    regular
                )
        for night, (system, present) in enumerate(sorted(tables.items(), key=lambda t: -t[0].pk)):
            day = today - timedelta(weeks=WEEKS - 1 - week, days=5 - night)
            for one, two in zip(present[::2], present[1::2], strict=False):
                yield system, _play(one, two, system, scenarios.get(system.pk, []), day, random)


def _worth(army: Army) -> float:
    """Made up, like the players' strengths, and the same in every game."""
    return Random(army.name).gauss(0, 60)


def _play(
    one: DemoPlayer,
    two: DemoPlayer,
    system: GameSystem,
    scenarios: list[Scenario],
    day: date,
    random: Random,
) -> GameDetails:
    army1, army2 = random.choice(one.armies[system]), random.choice(two.armies[system])
    chance = expected_score(one.strength + _worth(army1), two.strength + _worth(army2))
    score1, score2 = invent_scores(system, chance, random)
    return GameDetails(
        player1=one.player,
        player2=two.player,
        played_on=day,
        result=Result.from_scores(score1, score2),
        ranked=random.random() < 0.8,
        score1=score1,
        score2=score2,
        army1=army1,
        army2=army2,
        scenario=random.choice(scenarios) if scenarios else None,
        points=random.choice(_POINTS_SIZES.get(system.slug, [1000, 2000, 2000])),
        club=one.club,
    )
