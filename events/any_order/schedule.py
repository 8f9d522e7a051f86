"""Who is in which group, and who meets whom in which period."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from events.any_order.rules import LeagueRules
from events.pairing.round_robin import rounds_after


def fill_groups(
    strongest_first: Sequence[int], placed: Mapping[int, int], rules: LeagueRules
) -> dict[int, int]:
    """A group, from 1, for each entrant who is not `placed` yet. The sizes come out most even."""
    numbers = range(1, rules.groups + 1)
    sizes, free = Counter(placed.values()), []
    for at, _entrant in enumerate(strongest_first):
        # Back and forth, so that the first pod does not get the better of every two.
        is_going_back = at // rules.groups % 2 and not rules.promoted
        smallest = min(reversed(numbers) if is_going_back else numbers, key=sizes.__getitem__)
        sizes[smallest] += 1
        free.append(smallest)
    return dict(zip(strongest_first, sorted(free) if rules.promoted else free, strict=True))


def round_robin(entrants: Sequence[int], *, twice: bool) -> Iterator[tuple[int, int, int]]:
    """Each fixture as its period and two entrants. In an odd group, one rests in each period."""
    seats = [*entrants, *[None] * (len(entrants) % 2)]
    first = list(zip(seats[::2], seats[1::2], strict=True))
    periods = [first, *rounds_after(first)] if first else []
    if twice:
        periods += [[(two, one) for one, two in pairs] for pairs in periods]
    for period, pairs in enumerate(periods, 1):
        yield from ((period, a, b) for a, b in pairs if a is not None and b is not None)


def next_divisions(tables: Mapping[int, Sequence[int]], promoted: int) -> dict[int, int]:
    """By entrant, from each division's final order. As many go up as come down."""
    divisions = {entrant: number for number, table in tables.items() for entrant in table}
    for upper, lower in pairwise(sorted(tables)):
        moving = min(promoted, len(tables[upper]) // 2, len(tables[lower]) // 2)
        divisions |= dict.fromkeys(tables[lower][:moving], upper)
        divisions |= dict.fromkeys(tables[upper][::-1][:moving], lower)
    return divisions
