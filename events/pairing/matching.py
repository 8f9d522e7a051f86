"""The cheapest single round, found without weighing every table where that can be proved safe."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, combinations, pairwise

import rustworkx

from events.pairing.field import Matching, Pair, PairingField

# Up to this size the complete graph takes a few milliseconds.
SMALL_FIELD_SIZE = 64
NEAREST_OPPONENTS = 8
RANDOM_OPPONENTS = 4


def cheapest_matching(size: int, costs: Mapping[Pair, int]) -> Matching | None:
    """None if these pairs cannot seat everyone."""
    ceiling = max(costs.values(), default=0) + 1
    if ceiling.bit_length() > 120:
        raise OverflowError("rustworkx is silently wrong near 127-bit weights")
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(one, two, ceiling - cost) for (one, two), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found) if 2 * len(found) == size else None


def cheapest_among(field: PairingField, pairs: Iterable[Pair]) -> Matching | None:
    return cheapest_matching(field.size, {pair: field.cost(*pair) for pair in pairs})


def cheapest_round(field: PairingField) -> Matching:
    found = _by_sparse_graph(field) if field.size > SMALL_FIELD_SIZE else None
    return found or cheapest_among(field, combinations(range(field.size), 2)) or []


def _by_sparse_graph(field: PairingField) -> Matching | None:
    """Gives the bye to whoever is owed it, and tries each other player's nearest opponents."""
    playing, bye, bye_is_tied = list(range(len(field.entrants))), [], False
    if (seat := field.bye) is not None:
        owed, next_owed, *_ = sorted((field.cost(at, seat), at) for at in playing)
        bye, bye_is_tied = [(owed[1], seat)], next_owed[0] - owed[0] < field.clubmates_unit
        playing.remove(owed[1])
    found = cheapest_among(field, [*bye, *_near_pairs(field, playing)])
    if found is None or field.total(found) >= field.rematch_unit:
        return None

    points = [field.entrants[position].points for position in playing]
    # With an odd number of players above a gap in points, some table has to cross it.
    forced = [(a - b) ** 2 * (n % 2 == 0) for n, (a, b) in enumerate(pairwise(points))]
    excess = field.total(found) - field.total(bye) - field.gap_unit * sum(forced)
    if excess < field.clubmates_unit:
        return found
    if bye_is_tied:
        return None
    # A better round can only use tables that waste no more than this one does in all.
    slack, before = excess // field.gap_unit, [0, *accumulate(forced)]
    possible = [
        (playing[a], playing[b])
        for a, b in combinations(range(len(playing)), 2)
        if (points[a] - points[b]) ** 2 - (before[b] - before[a]) <= slack
    ]
    return cheapest_among(field, [*bye, *possible])


def _near_pairs(field: PairingField, playing: list[int]) -> Iterator[Pair]:
    gaps = range(max(1, field.ideal_gap - NEAREST_OPPONENTS), field.ideal_gap + NEAREST_OPPONENTS)
    level: dict[int, list[int]] = {}
    for position in playing:
        level.setdefault(field.entrants[position].points, []).append(position)
    for index, position in enumerate(playing):
        yield from ((position, playing[index + gap]) for gap in gaps if index + gap < len(playing))
        # A large club can fill all of someone's nearest places.
        for other in field.random.choices(
            level[field.entrants[position].points], k=RANDOM_OPPONENTS
        ):
            if other != position:
                yield min(position, other), max(position, other)
