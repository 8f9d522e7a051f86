"""A round's pairings in alphabetical order, for the projector and for print."""

from typing import NamedTuple

from events.models import Entry, Pairing, Round


class PlayerPairing(NamedTuple):
    entry: Entry
    pairing: Pairing
    opponent: Entry | None
    plays_good: bool | None


def pairings_by_name(round: Round) -> list[PlayerPairing]:
    """Everyone once, in the order in which people look for themselves on a wall."""
    rows = []
    for pairing in round.pairings.with_names():
        good = pairing.first_is_good
        rows.append(PlayerPairing(pairing.entry1, pairing, pairing.entry2, good))
        if pairing.entry2:
            evil = None if good is None else not good
            rows.append(PlayerPairing(pairing.entry2, pairing, pairing.entry1, evil))
    return sorted(rows, key=lambda row: (row.entry.player.search_name, row.entry.pk))
