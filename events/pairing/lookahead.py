"""Bounded look-ahead for larger fields, with a known good schedule held in reserve."""

from collections.abc import Iterator
from itertools import combinations

from events.pairing.field import Matching, Pair, PairingField
from events.pairing.matching import cheapest_among, cheapest_matching

MAX_ALTERNATIVES = 8
MAX_RETRIES = 40
# Schedules nearly always jam in their last few rounds, so those are what a retry redoes.
_ROUNDS_REDONE = 4

Schedule = list[Matching]


def is_needed(field: PairingField, later_rounds: int) -> bool:
    """By Dirac's theorem a round exists while everyone has half the field left to meet."""
    if not later_rounds:
        return False
    present = {entrant.id for entrant in field.entrants}
    most_used = max(len(entrant.met & present) + bool(entrant.byes) for entrant in field.entrants)
    if field.bye is not None:
        most_used = max(most_used, sum(entrant.byes > 0 for entrant in field.entrants))
    return field.size - 1 - most_used - later_rounds < field.size // 2


def best_round(
    field: PairingField, greedy: Matching, later_rounds: int, reserve: Schedule
) -> tuple[Matching, Schedule]:
    """This round, and the rematch-free rounds that are known to be able to follow it."""
    fresh = {pair for pair in combinations(range(field.size), 2) if field.is_fresh(*pair)}
    # Nobody can play more rounds without a repeat than they have fresh pairs.
    fewest = min(sum(at in pair for pair in fresh) for at in range(len(field.entrants)))
    wanted = max(0, min(later_rounds, fewest - 1))

    def shortfall(schedule: Schedule) -> tuple[int, int, int, int]:
        rounds = schedule[: wanted + 1]
        cost = field.total(rounds[0])
        return (
            cost // field.rematch_unit,
            wanted + 1 - len(rounds),
            _second_byes(field, rounds),
            cost,
        )

    reserve = [each for each in reserve if all(p in fresh or p[1] == field.bye for p in each)]
    options = [sorted(reserve, key=field.total)] if reserve else []
    for matching in _alternatives(field, greedy):
        options.append([matching, *_continuation(field, fresh - set(matching), wanted)])
        if shortfall(options[-1])[1:3] == (0, 0):
            break
    now, *later = min(options, key=shortfall)
    return now, later


def _alternatives(field: PairingField, greedy: Matching) -> Iterator[Matching]:
    """The cheapest round, then the cheapest that each do without one of its tables."""
    yield greedy
    pairs = list(combinations(range(field.size), 2))
    others = {
        tuple(cheapest_among(field, (pair for pair in pairs if pair != left_out)) or greedy)
        for left_out in greedy
    }
    yield from map(list, sorted(others, key=field.total)[:MAX_ALTERNATIVES])


def _continuation(field: PairingField, fresh: set[Pair], wanted: int) -> Schedule:
    """The best found: as many rounds as possible, then as few second byes."""
    best: Schedule = []
    best_flaws, schedule = (wanted + 1, 0), best
    for _ in range(MAX_RETRIES):
        schedule = schedule[:-_ROUNDS_REDONE]
        left = fresh.difference(*schedule)
        while len(schedule) < wanted and (matching := _random_round(field, left)):
            schedule.append(matching)
            left.difference_update(matching)
        flaws = wanted - len(schedule), _second_byes(field, schedule, fresh)
        if flaws < best_flaws:
            best, best_flaws = schedule, flaws
        if flaws == (0, 0):
            break
    return best


def _random_round(field: PairingField, fresh: set[Pair]) -> Matching | None:
    costs: dict[Pair, int] = {}
    if field.bye is not None:
        costs = {(at, field.bye): 1000 * field.size for at in range(field.bye)}
    costs |= {pair: field.random.randrange(1000) for pair in sorted(fresh)}
    return cheapest_matching(field.size, costs)


def _second_byes(field: PairingField, schedule: Schedule, fresh: set[Pair] | None = None) -> int:
    byes = [pair for matching in schedule for pair in matching if pair[1] == field.bye]
    first = {pair for pair in byes if (field.is_fresh(*pair) if fresh is None else pair in fresh)}
    return len(byes) - len(first)
