"""Pairs one Swiss round. docs/events.md gives the priorities."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from events.pairing import exhaustive, lookahead
from events.pairing.field import Entrant, PairingField, PairingStyle
from events.pairing.matching import cheapest_round
from events.pairing.round_robin import rounds_after

# Entrants' ids; None is the bye.
IdPairs = Sequence[Sequence[int | None]]


@dataclass(frozen=True)
class RoundDraw:
    pairs: list[tuple[int, int | None]]
    # Rematch-free rounds that can follow, to be handed to the next call.
    reserve: Sequence[IdPairs] = ()


def pair_first_round(
    entrants: Sequence[Entrant],
    *,
    later_rounds: int,
    grudges: Sequence[tuple[int, int]] = (),
    style: PairingStyle = PairingStyle.RANDOM,
    random: Random,
) -> RoundDraw:
    """Any first round can be completed to a round robin, so it needs no look-ahead."""
    arranged = {key for pair in grudges for key in pair}
    field = PairingField(
        [entrant for entrant in entrants if entrant.id not in arranged], style, random
    )
    pairs = [*field.ids(cheapest_round(field)), *grudges]
    return RoundDraw(pairs, rounds_after(pairs) if later_rounds >= len(entrants) // 2 - 1 else ())


def pair_later_round(
    entrants: Sequence[Entrant],
    *,
    later_rounds: int,
    reserve: Sequence[IdPairs] = (),
    style: PairingStyle = PairingStyle.RANDOM,
    random: Random,
) -> RoundDraw:
    field = PairingField(entrants, style, random)
    if not lookahead.is_needed(field, later_rounds):
        return RoundDraw(field.ids(cheapest_round(field)))
    if field.size <= exhaustive.MAX_FIELD_SIZE:
        return RoundDraw(field.ids(exhaustive.best_round(field, later_rounds)))
    held = [matching for pairs in reserve if (matching := field.positions(pairs))]
    now, later = lookahead.best_round(field, cheapest_round(field), later_rounds, held)
    return RoundDraw(field.ids(now), [field.ids(matching) for matching in later])
