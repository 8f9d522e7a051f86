"""How armies have fared against each other, in each scenario, and in whose hands."""

from dataclasses import dataclass

from django.db.models import F

from games.models import Army, GameSystem
from players.models import Player
from ratings.models import ArmyLine
from ratings.stats.armies import ArmyPlace
from ratings.stats.chart import Chart, rating_chart
from ratings.stats.current import CurrentRatings, Rating
from ratings.stats.tally import Tally, tallies

MAX_LISTED = 6
HEAT_MAP_SIZE = 8


@dataclass(frozen=True)
class ArmyReport:
    chart: Chart
    # The latest games, newest first: the table behind the chart.
    recent: list[ArmyLine]
    best: list[tuple[Army, Tally]]
    worst: list[tuple[Army, Tally]]
    scenarios: list[tuple[str, Tally]]
    players: list[tuple[Player, Rating | None, Tally]]


def army_report(army: Army) -> ArmyReport | None:
    """Lists lead with what the games best support, so that 9 of 10 comes before 1 of 1."""
    lines = ArmyLine.objects.current().filter(army=army).order_by("played_at", "game_id")
    rows = list(lines.annotate(scenario=F("game__scenario__name")))
    if not rows:
        return None
    rivals = army.system.armies.in_bulk()
    against = tallies(
        (rivals[r.opponent_army_id], r.score) for r in rows if r.opponent_army_id in rivals
    )
    best = sorted((m for m in against.items() if m[1].rate > 0.5), key=lambda m: -m[1].interval[0])
    worst = sorted((m for m in against.items() if m[1].rate < 0.5), key=lambda m: m[1].interval[1])
    by_player = tallies((row.player_id, row.score) for row in rows)
    leaders = sorted(by_player, key=lambda key: -by_player[key].interval[0])[:MAX_LISTED]
    players = Player.objects.in_bulk(leaders)
    ratings = CurrentRatings(players.values())
    scenarios = tallies((row.scenario, row.score) for row in rows)
    return ArmyReport(
        chart=rating_chart(rows[0].rating, [(r.played_on, r.rating_after) for r in rows]),
        recent=list(lines.select_related("player", "opponent_army").reverse()[:10]),
        best=best[:MAX_LISTED],
        worst=worst[:MAX_LISTED],
        scenarios=[(name, tally) for name, tally in scenarios.items() if name],
        players=[
            (players[k], ratings.of(players[k], army.system_id), by_player[k]) for k in leaders
        ],
    )


def heat_map(board: list[ArmyPlace]) -> list[tuple[Army, list[Tally | None]]]:
    """The most played armies, each with its record against each of them."""
    most_played = sorted(board, key=lambda place: -place.tally.games)[:HEAT_MAP_SIZE]
    armies = [place.army for place in most_played]
    lines = ArmyLine.objects.current().filter(army__in=armies, opponent_army__in=armies)
    rows = lines.values_list("army", "opponent_army", "score").iterator()
    cells = tallies(((army, rival), score) for army, rival, score in rows)
    return [(army, [cells.get((army.pk, rival.pk)) for rival in armies]) for army in armies]


def good_against_evil(system: GameSystem) -> list[tuple[str, Tally]]:
    """Good's record in all such games, and then in each scenario."""
    lines = ArmyLine.objects.current().filter(
        pool_id=system.pk, army__side=Army.Side.GOOD, opponent_army__side=Army.Side.EVIL
    )
    rows = list(lines.values_list("game__scenario__name", "score"))
    overall = tallies(("", score) for _name, score in rows)
    return [*overall.items(), *((name, tally) for name, tally in tallies(rows).items() if name)]
