"""A round robin's schedule."""

from collections.abc import Sequence
from typing import TypeVar

SeatT = TypeVar("SeatT")


def rounds_after(first_round: Sequence[tuple[SeatT, SeatT]]) -> list[list[tuple[SeatT, SeatT]]]:
    """The rest of a schedule in which everyone meets everyone once, by the circle method."""
    tables = len(first_round)
    pivot, *circle = [pair[0] for pair in first_round] + [pair[1] for pair in first_round[::-1]]
    rounds = []
    for turn in range(1, len(circle)):
        seats = [pivot, *circle[-turn:], *circle[:-turn]]
        rounds.append([(seats[table], seats[-1 - table]) for table in range(tables)])
    return rounds
