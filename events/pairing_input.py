"""Hands an event's state to the pure pairing code."""

from dataclasses import dataclass
from datetime import datetime
from random import Random

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from core.names import match_key
from events.cut import next_is_knockout
from events.models import Entry
from events.models.event import MAX_ROUNDS
from events.pairing import bracket
from events.pairing.bracket import Seats
from events.pairing.field import Entrant, PairingStyle
from events.pairing.round_robin import rounds_after
from events.pairing.seating import assign_tables, first_plays_good
from events.pairing.swiss import IdPairs, RoundDraw, pair_first_round, pair_later_round
from events.state import EventState
from players.models import Membership
from ratings.stats.past_ratings import ratings_before


@dataclass(frozen=True)
class DrawnTable:
    entry1: int
    entry2: int | None
    table: int | None = None
    first_is_good: bool | None = None
    slot: int | None = None


@dataclass(frozen=True)
class PairingInput:
    """All that a draw depends on. If two are equal, a draw made for one is right for the other."""

    number: int
    seed: str
    entrants: list[Entrant]
    later_rounds: int
    style: PairingStyle
    grudges: list[tuple[int, int]]
    reserve: list[IdPairs]
    # A round robin's tables, which leave nothing to choose after its first round.
    scheduled: list[tuple[int, int | None]] | None
    # The same for single elimination.
    bracket: Seats | None
    tables_used: dict[int, set[int]]
    fixed_tables: dict[int, int]
    sides_played: dict[int, list[bool]] | None


def to_be_paired(progress: EventState) -> list[Entry]:
    """A ringer sits in only when that saves someone a bye."""
    entries = [entry for entry in progress.entries.values() if entry.is_in]
    if next_is_knockout(progress.event, len(progress.rounds)):
        return [progress.entries[key] for key in _qualifiers(progress)]
    if progress.event.is_round_robin and progress.rounds:
        seated = {key for pair in _round_robin_seats(progress) for key in pair}
        return [entry for entry in entries if entry.pk in seated]
    players = [entry for entry in entries if not entry.ringer]
    ringers = [entry for entry in entries if entry.ringer]
    return players + ringers[: len(players) % 2]


def pairing_input_for(progress: EventState, *, redraws: int, moment: datetime) -> PairingInput:
    event, number, entries = progress.event, len(progress.rounds) + 1, to_be_paired(progress)
    # A bracket can come down to one player, whose bye is then the win.
    if sum(not entry.ringer for entry in entries) < (1 if progress.cut.rounds else 2):
        raise ValidationError(
            _("A round needs at least two players. Add some, bring a dropped one back, or finish.")
        )
    if event.is_round_robin and len(entries) > MAX_ROUNDS:
        raise ValidationError(_("A round robin takes %d players at most. Use Swiss.") % MAX_ROUNDS)
    ids = {entry.pk for entry in entries}
    rivals = sorted((entry.pk, entry.grudge_id) for entry in entries)
    style = PairingStyle.NEIGHBOURS if event.pairs_neighbours else PairingStyle.RANDOM
    if number == 1:
        style = PairingStyle.SEEDED if event.seeded else PairingStyle.RANDOM
    seed, entrants = f"{event.seed} {number} {redraws}", _entrants(progress, entries, style, moment)
    is_knockout = next_is_knockout(event, number - 1)
    is_scheduled = event.is_round_robin and number > 1 and not is_knockout
    return PairingInput(
        number=number,
        seed=seed,
        entrants=entrants,
        later_rounds=0 if event.is_round_robin else event.planned_rounds - number,
        style=style,
        grudges=[(key, rival) for key, rival in rivals if rival and rival in ids and key < rival],
        reserve=progress.rounds[-1].reserve if progress.rounds else [],
        scheduled=_scheduled(progress, ids) if is_scheduled else None,
        bracket=_bracket(progress, entrants, Random(seed)) if is_knockout else None,
        tables_used={key: progress.tables_used(key) for key in ids},
        fixed_tables={entry.pk: entry.fixed_table for entry in entries if entry.fixed_table},
        sides_played={key: progress.sides_played(key) for key in ids}
        if event.good_v_evil
        else None,
    )


def draw(brief: PairingInput) -> tuple[list[DrawnTable], list[IdPairs]]:
    """The round, and the reserve for the next. It can take seconds, so hold no lock."""
    random = Random(brief.seed)
    drawn = _pairs(brief, random)
    pairs = [(one, two) for one, two in drawn.pairs if two is not None]
    fixed = brief.fixed_tables
    tables = assign_tables(
        [brief.tables_used[one] | brief.tables_used[two] for one, two in pairs],
        {at: fixed[key] for at, pair in enumerate(pairs) for key in pair[::-1] if key in fixed},
    )
    sides = brief.sides_played
    slots = {one: slot for slot, (one, _two) in bracket.tables(brief.bracket or []).items()}
    seatings = [
        DrawnTable(
            one,
            two,
            table,
            first_plays_good(sides[one], sides[two], random) if sides else None,
            slots.get(one),
        )
        for (one, two), table in zip(pairs, tables, strict=True)
    ]
    byes = [DrawnTable(one, None, slot=slots.get(one)) for one, two in drawn.pairs if two is None]
    return seatings + byes, list(drawn.reserve)


def groups_of(entries: list[Entry]) -> dict[int, frozenset[str]]:
    """Each entry's clubs and keep-apart group."""
    groups = {e.player_id: {f"group {match_key(e.group)}"} if e.group else set() for e in entries}
    memberships = Membership.objects.accepted().filter(player__in=groups)
    for player, club in memberships.values_list("player", "club"):
        groups[player].add(f"club {club}")
    return {entry.pk: frozenset(groups[entry.player_id]) for entry in entries}


def _pairs(brief: PairingInput, random: Random) -> RoundDraw:
    if brief.bracket is not None:
        return RoundDraw(list(bracket.tables(brief.bracket).values()))
    if brief.scheduled is not None:
        return RoundDraw(brief.scheduled)
    entrants, later, style = brief.entrants, brief.later_rounds, brief.style
    if brief.number == 1:
        return pair_first_round(
            entrants, later_rounds=later, grudges=brief.grudges, style=style, random=random
        )
    return pair_later_round(
        entrants, later_rounds=later, reserve=brief.reserve, style=style, random=random
    )


def _entrants(
    progress: EventState, entries: list[Entry], style: PairingStyle, moment: datetime
) -> list[Entrant]:
    event = progress.event
    lines = {line.entrant: line for line in progress.standings()}
    places = {key: line.place or len(lines) for key, line in lines.items()}
    if style == PairingStyle.SEEDED:
        ratings = ratings_before(event.system, (entry.player_id for entry in entries), moment)
        places = {entry.pk: -ratings[entry.player_id].value for entry in entries}
    keeps_apart = len(progress.rounds) + 1 in event.apart_rounds
    groups = groups_of(entries) if keeps_apart else {}
    return [
        Entrant(
            id=entry.pk,
            points=lines[entry.pk].earned if entry.pk in lines else 0,
            place=places.get(entry.pk, len(lines)),
            met=progress.met(entry.pk),
            byes=progress.byes(entry.pk),
            groups=groups.get(entry.pk, frozenset()),
        )
        for entry in sorted(entries, key=lambda entry: entry.pk)
    ]


def _qualifiers(progress: EventState) -> list[int]:
    """Those who have dropped give way to the next in line, or in a bracket to their opponent."""
    event = progress.event
    present = {key for key, entry in progress.entries.items() if entry.is_in and not entry.ringer}
    if progress.cut.rounds:
        return [key for key in progress.cut.next_seats() if key and key in present]
    lines = [line for line in progress.standings() if line.entrant in present]
    # Lots decide between players who are level on everything. They stay the same on a redraw.
    lines.sort(key=lambda line: (line.place, Random(f"{event.seed} {line.entrant}").random()))
    return [line.entrant for line in lines][: None if event.is_knockout else event.cut_size]


def _bracket(progress: EventState, entrants: list[Entrant], random: Random) -> Seats:
    if progress.cut.rounds:
        present = {entrant.id for entrant in entrants}
        return [key if key in present else None for key in progress.cut.next_seats()]
    if not progress.event.is_knockout:
        return bracket.first_seats(_qualifiers(progress))
    shuffled = random.sample(entrants, len(entrants))
    return bracket.first_seats([e.id for e in sorted(shuffled, key=lambda entrant: entrant.place)])


def _round_robin_seats(progress: EventState) -> list[tuple[int | None, int | None]]:
    """The first round as published, with a latecomer in its empty seat."""
    first = [p for p in progress.pairings if p.round_id == progress.rounds[0].pk]
    seated = {key for pairing in first for key in pairing.entry_ids}
    late = [
        entry
        for entry in progress.entries.values()
        if entry.pk not in seated and (entry.is_in or progress.history[entry.pk])
    ]
    # Whoever has already sat there keeps it.
    late.sort(key=lambda entry: (not progress.history[entry.pk], entry.ringer, entry.pk))
    return [(p.entry1_id, p.entry2_id or (late[0].pk if late else None)) for p in first]


def _scheduled(progress: EventState, present: set[int]) -> list[tuple[int, int | None]]:
    """Someone whose opponent has dropped gets a bye."""
    pairs = rounds_after(_round_robin_seats(progress))[len(progress.rounds) - 1]
    tables = ([key for key in pair if key is not None and key in present] for pair in pairs)
    return [(keys[0], keys[1] if len(keys) == 2 else None) for keys in tables if keys]
