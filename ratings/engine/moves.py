"""Elo over games in order: the one loop that every rating goes through."""

from collections.abc import Iterator, MutableSequence, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from ratings.engine.elo import EloRules, edge_step, expected_score

# By player id. An array is several times faster, and a dict needs no room for those not playing.
ByPlayer = MutableSequence[int] | dict[int, int]


class RatedGame(NamedTuple):
    game_id: int
    played_at: datetime
    played_on: date
    player1_id: int
    player2_id: int
    # Player 1's: 1, 0.5 or 0.
    score: float
    army1_id: int | None = None
    army2_id: int | None = None


_WHAT_COUNTS = itemgetter(
    *map(RatedGame._fields.index, ["player1_id", "player2_id", "score", "army1_id"])
)


class ArmyRecord(NamedTuple):
    rating: int
    # Never rounded, so that a replay from the middle equals one from the start.
    edge: float = 0.0
    games: int = 0
    wins: int = 0
    draws: int = 0


class ArmyRatingChange(NamedTuple):
    """What one game did to one army."""

    game_id: int
    army_id: int
    played_at: datetime
    played_on: date
    player_id: int
    opponent_army_id: int
    score: float
    change: int
    edge_after: float


@dataclass
class Moves:
    # Each side's rating on either side of each game, player 1's first.
    after: list[int] = field(default_factory=list)
    before: list[int] = field(default_factory=list)
    # Both armies' edges, for the games whose players' odds they went into.
    edges: dict[RatedGame, tuple[float, float]] = field(default_factory=dict)
    # Each side's working with its record before the game, player 1's first.
    armies: list[tuple[ArmyRatingChange, ArmyRecord]] = field(default_factory=list)


def pairs(sides: list[int]) -> Iterator[tuple[int, int]]:
    return zip(sides[::2], sides[1::2], strict=True)


def move_ratings(
    games: Sequence[RatedGame],
    ratings: ByPlayer,
    played: ByPlayer,
    armies: dict[int, ArmyRecord],
    rules: EloRules,
) -> Moves:
    """Keeps the ratings, the counts of games played and the armies up to date as it goes."""
    moves, steps, floor = Moves(), _steps(rules), rules.floor
    before, after, known = moves.before, moves.after, steps.known
    # Flat lists and plain tuples: anything else here costs more than the arithmetic.
    for one, two, score, army in map(_WHAT_COUNTS, games):
        first, second = ratings[one], ratings[two]
        gap: float = second - first
        if army is not None:
            gap += _move_armies(games[len(before) // 2], -gap, armies, rules, moves)
        before.append(first)
        before.append(second)
        games1, games2, (for_first, for_second) = played[one], played[two], known[score]
        try:
            step1, step2 = for_first[games1][gap], for_second[games2][-gap]
        except KeyError:
            step1, step2 = steps.learn(score, games1, gap), steps.learn(1 - score, games2, -gap)
        first += step1
        second += step2
        ratings[one] = first = first if first > floor else floor
        ratings[two] = second = second if second > floor else floor
        played[one], played[two] = games1 + 1, games2 + 1
        after.append(first)
        after.append(second)
    return moves


class _Steps:
    """Remembers each step that it works out. Looking them up is most of the loop's speed."""

    def __init__(self, rules: EloRules) -> None:
        self._rules = rules
        self._by_k: dict[tuple[float, int], dict[float, int]] = {}
        sides: dict[float, dict[int, dict[float, int]]] = {score: {} for score in (0.0, 0.5, 1.0)}
        # By player 1's score, for each side: by its earlier games, then by the opponent's lead.
        self.known = {score: (sides[score], sides[1 - score]) for score in sides}

    def learn(self, score: float, games: int, gap: float) -> int:
        k = self._rules.k_after(games)
        step = self._rules.step(k, expected_score(0, gap), score)
        # A gap with edges in it will not come up again.
        if isinstance(gap, int):
            by_gap = self.known[score][0][games] = self._by_k.setdefault((score, k), {})
            by_gap[gap] = step
        return step


_steps = lru_cache(8)(_Steps)


def _move_armies(
    game: RatedGame, skill_lead: float, armies: dict[int, ArmyRecord], rules: EloRules, moves: Moves
) -> float:
    """Returns what the edges add to player 2's lead, which is 0 unless they are to count."""
    game_id, played_at, day, player1, player2, score1, army1, army2 = game
    if army1 is None or army2 is None or army1 == army2:
        return 0
    one, two = (armies.get(army) or ArmyRecord(rules.start) for army in (army1, army2))
    for army, player, rival, own, other, score, lead in (
        (army1, player1, army2, one, two, score1, skill_lead),
        (army2, player2, army1, two, one, 1 - score1, -skill_lead),
    ):
        expected = expected_score(own.rating, other.rating)
        change = rules.change(
            own.rating, k=rules.k_after(own.games), expected=expected, score=score
        )
        surprise = score - expected_score(lead + own.edge, other.edge)
        edge = own.edge + edge_step(own.games) * surprise
        armies[army] = ArmyRecord(
            own.rating + change,
            edge,
            own.games + 1,
            own.wins + (score == 1),
            own.draws + (score == 0.5),
        )
        working = ArmyRatingChange(
            game_id, army, played_at, day, player, rival, score, change, edge
        )
        moves.armies.append((working, own))
    if not rules.army_adjusted:
        return 0
    moves.edges[game] = one.edge, two.edge
    return two.edge - one.edge
