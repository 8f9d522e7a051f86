"""Plays Swiss events with the pure pairing code, and judges rounds by brute force."""

from dataclasses import replace
from functools import cache
from random import Random

from events.pairing.field import Entrant
from events.pairing.swiss import pair_first_round, pair_later_round


def play(players, rounds, seed, *, clubs=0, drops=(), prizes=((3, 0), (0, 3), (1, 1)), **options):
    """Yields each round's entrants, the rounds still to come, and its pairs."""
    random, reserve = Random(seed), ()
    field = {
        key: Entrant(key, groups=frozenset([f"club {key % clubs}"] if clubs else []))
        for key in range(players)
    }
    for number in range(1, rounds + 1):
        if number in drops:
            del field[random.choice(list(field))]
        order = sorted(field.values(), key=lambda entrant: (-entrant.points, entrant.id))
        # Neighbours who are level on points share a place, two by two.
        entrants = [replace(e, place=200 * -e.points + n // 2) for n, e in enumerate(order)]
        later = rounds - number
        if number == 1:
            draw = pair_first_round(entrants, later_rounds=later, random=random)
        else:
            draw = pair_later_round(
                entrants, later_rounds=later, reserve=reserve, random=random, **options
            )
        assert sorted(key for pair in draw.pairs for key in pair if key is not None) == list(field)
        reserve = draw.reserve
        yield entrants, later, draw.pairs
        for one, two in draw.pairs:
            if two is None:
                field[one] = replace(
                    field[one], points=field[one].points + 3, byes=field[one].byes + 1
                )
                continue
            for (own, other), won in zip(
                ((one, two), (two, one)), random.choice(prizes), strict=True
            ):
                was = field[own]
                field[own] = replace(was, points=was.points + won, met=was.met | {other})


def every_round(keys):
    if not keys:
        yield ()
        return
    first, *others = keys
    for second in others:
        for rest in every_round([key for key in others if key != second]):
            yield (frozenset((first, second)), *rest)


def flaws(entrants, pairs):
    """Of this round alone, in order of priority."""
    by_id = {entrant.id: entrant for entrant in entrants}
    tables = [[by_id[key] for key in pair] for pair in pairs if None not in pair]
    byes = [by_id[key] for pair in pairs if None in pair for key in pair if key is not None]
    return (
        sum(two.id in one.met for one, two in tables),
        sum(entrant.byes for entrant in byes),
        sum(-entrant.place for entrant in byes),
        sum((one.points - two.points) ** 2 for one, two in tables),
        sum(bool(one.groups & two.groups) for one, two in tables),
    )


class BruteForce:
    """Tries every round, and after it every way of playing out the rest."""

    def __init__(self, entrants, later):
        self.entrants, self.later = entrants, later
        keys = [entrant.id for entrant in entrants]
        self.rounds = list(every_round(keys + [None] * (len(keys) % 2)))
        fewest = min(entrant.byes for entrant in entrants)
        self.used = frozenset(
            frozenset((entrant.id, other))
            for entrant in entrants
            for other in [*entrant.met, *[None] * (entrant.byes > fewest)]
        )
        self.fewest_repeats = cache(self._fewest_repeats)
        self.is_clean = cache(self._is_clean)

    def judge(self, pairs, *, clean):
        """With `clean`, it only asks whether the rest can be played with no repeat at all."""
        pairs = tuple(map(frozenset, pairs))
        now, used = self._repeats(pairs, self.used), self.used.union(pairs)
        if clean:
            outlook = now != (0, 0) or not self.is_clean(used, self.later)
        else:
            outlook = tuple(map(sum, zip(now, self.fewest_repeats(used, self.later), strict=True)))
        return outlook, flaws(self.entrants, pairs)

    def best(self, *, clean):
        if not clean:
            return min(self.judge(pairs, clean=False) for pairs in self.rounds)
        in_order = sorted(self.rounds, key=lambda pairs: flaws(self.entrants, pairs))
        verdicts = (self.judge(pairs, clean=True) for pairs in in_order)
        return next(verdict for verdict in verdicts if not verdict[0])

    def _repeats(self, pairs, used):
        repeated = [None in pair for pair in pairs if pair in used]
        return repeated.count(False), repeated.count(True)

    def _fewest_repeats(self, used, later):
        if not later:
            return 0, 0
        return min(
            tuple(
                map(
                    sum,
                    zip(
                        self._repeats(pairs, used),
                        self.fewest_repeats(used.union(pairs), later - 1),
                        strict=True,
                    ),
                )
            )
            for pairs in self.rounds
        )

    def _is_clean(self, used, later):
        return not later or any(
            self.is_clean(used.union(pairs), later - 1)
            for pairs in self.rounds
            if used.isdisjoint(pairs)
        )
