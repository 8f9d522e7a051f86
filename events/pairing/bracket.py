"""Single elimination. A round is its seats in bracket order: two to a table, None where empty."""

from collections.abc import Sequence

Seats = list[int | None]


def bracket_size(players: int) -> int:
    return max(2, 1 << (players - 1).bit_length())


def seeding(size: int) -> list[int]:
    """The seed in each seat, from 1, so that the best meet last: 1 8 4 5 2 7 3 6."""
    seeds = [1]
    while (half := len(seeds)) < size:
        seeds = [seed for upper in seeds for seed in (upper, 2 * half + 1 - upper)]
    return seeds


def first_seats(best_first: Sequence[int]) -> Seats:
    """Where the field is short of a full bracket, the top seeds have byes."""
    seeds = seeding(bracket_size(len(best_first)))
    return [best_first[seed - 1] if seed <= len(best_first) else None for seed in seeds]


def tables(seats: Seats) -> dict[int, tuple[int, int | None]]:
    """By slot. Someone with nobody opposite has a bye, and an empty slot has no table."""
    seated = (
        [key for key in pair if key is not None]
        for pair in zip(seats[::2], seats[1::2], strict=True)
    )
    return {
        slot: (keys[0], keys[1] if keys[1:] else None) for slot, keys in enumerate(seated) if keys
    }
