"""Exact look-ahead for small fields, where a greedy round often forces a rematch later."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from events.pairing.field import Matching, Pair, PairingField

MAX_FIELD_SIZE = 10
# Never reached in simulations; it keeps a freak history from hanging a request.
MAX_STEPS = 30_000
# One rematch avoided is worth more than every second bye.
_GAME = 100


def best_round(field: PairingField, later_rounds: int) -> Matching:
    """The cheapest of the rounds that leave the fewest rematches, then second byes, in all."""
    search = _Search(field)
    # This many rounds are enough for everyone to meet everyone.
    later_rounds = min(later_rounds, field.size - 1)
    ideal = search.most_gain(search.fresh, later_rounds + 1)
    best, best_gain = list[Pair](), -1
    for mask, matching in sorted(_rounds(field.size), key=lambda round: field.total(round[1])):
        now, left = search.gain(mask & search.fresh), search.fresh & ~mask
        if now + search.limit(left, later_rounds) > best_gain:
            gain = now + search.most_gain(left, later_rounds)
            if gain > best_gain:
                best, best_gain = matching, gain
            if gain >= ideal:
                break
    return best


class _Search:
    """Sets of pairs are bit masks. Each fresh pair used is a gain: it saves a repeat."""

    def __init__(self, field: PairingField) -> None:
        bits = _bits(field.size)
        self.fresh = sum(bit for pair, bit in bits.items() if field.is_fresh(*pair))
        self._touching = [
            sum(bit for pair, bit in bits.items() if position in pair)
            for position in range(field.size)
        ]
        self._byes = 0 if field.bye is None else self._touching[field.bye]
        self._tables = len(field.entrants) // 2
        self._masks = [mask for mask, _matching in _rounds(field.size)]
        self._known: dict[tuple[int, int], int] = {}

    def gain(self, pairs: int) -> int:
        return _GAME * (pairs & ~self._byes).bit_count() + (pairs & self._byes).bit_count()

    def limit(self, fresh: int, rounds: int) -> int:
        """No schedule gains more: nobody can use more than one fresh pair a round."""

        def usable(pairs: int) -> int:
            return sum(min(rounds, (pairs & own).bit_count()) for own in self._touching) // 2

        games = min(usable(fresh & ~self._byes), rounds * self._tables)
        byes = min(rounds, (fresh & self._byes).bit_count(), usable(fresh) - games)
        return _GAME * games + byes

    def most_gain(self, fresh: int, rounds: int) -> int:
        if not fresh or not rounds:
            return 0
        if (fresh, rounds) not in self._known:
            self._known[fresh, rounds] = self._explore(fresh, rounds)
        return self._known[fresh, rounds]

    def _explore(self, fresh: int, rounds: int) -> int:
        best, limit = 0, self.limit(fresh, rounds)
        for used in sorted({mask & fresh for mask in self._masks}, key=self.gain, reverse=True):
            gain, left = self.gain(used), fresh & ~used
            # Rounds can come in any order, so the first may be taken to gain the most.
            if best >= min(limit, gain * rounds) or (best and len(self._known) > MAX_STEPS):
                break
            if gain + self.limit(left, rounds - 1) > best:
                best = max(best, gain + self.most_gain(left, rounds - 1))
        return best


@cache
def _bits(size: int) -> dict[Pair, int]:
    return {pair: 1 << number for number, pair in enumerate(combinations(range(size), 2))}


@cache
def _rounds(size: int) -> list[tuple[int, Matching]]:
    bits = _bits(size)
    return [(sum(map(bits.__getitem__, each)), each) for each in _matchings(list(range(size)))]


def _matchings(positions: list[int]) -> Iterator[Matching]:
    if not positions:
        yield []
        return
    first, *others = positions
    for second in others:
        for rest in _matchings([position for position in others if position != second]):
            yield [(first, second), *rest]
