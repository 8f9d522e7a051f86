"""From results to places. Fractions throughout, so that players who are level compare equal."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from math import lcm

from core.ranks import shared_ranks
from events.scoring import Ending, Scoring

DEFAULT_TIEBREAKERS = ("vp_difference", "vp_for", "sos", "extended_sos")
_WALKOVERS = (Ending.BYE, Ending.FORFEIT)


@dataclass(frozen=True)
class SideResult:
    """One entrant's side of a settled table."""

    entrant: int
    opponent: int | None
    ending: Ending
    score: float
    # Their own first.
    vp: tuple[int, int] | None = None
    killed_leader: bool = False


@dataclass
class EntryStanding:
    entrant: int
    bouts: list[SideResult] = field(default_factory=list)
    # None for a ringer.
    place: int | None = None
    # From results alone, which is what the tiebreakers see.
    earned: int = 0
    adjustment: int = 0
    vp_for: Fraction = Fraction()
    vp_against: Fraction = Fraction()
    sos: Fraction = Fraction()
    extended_sos: Fraction = Fraction()
    buchholz: int = 0
    head_to_head: int = 0
    # They are in the record, but earn no points and break no ties.
    cut_results: list[SideResult] = field(default_factory=list)
    # In a league of divisions, where `place` runs on from one to the next.
    place_in_division: int | None = None

    @property
    def results(self) -> list[SideResult]:
        return self.bouts + self.cut_results

    @property
    def points(self) -> int:
        return self.earned + self.adjustment

    @property
    def opponents(self) -> list[int]:
        return [side.opponent for side in self.bouts if side.opponent is not None]

    @property
    def wins(self) -> int:
        return sum(side.score == 1 for side in self.results)

    @property
    def draws(self) -> int:
        return sum(side.score == 0.5 for side in self.results)

    @property
    def losses(self) -> int:
        return len(self.results) - self.wins - self.draws


TIEBREAKERS: dict[str, Callable[[EntryStanding], Fraction | int]] = {
    "vp_difference": lambda line: line.vp_for - line.vp_against,
    "vp_for": lambda line: line.vp_for,
    "sos": lambda line: line.sos,
    "extended_sos": lambda line: line.extended_sos,
    "buchholz": lambda line: line.buchholz,
    "wins": lambda line: sum(side.score == 1 for side in line.bouts),
    "head_to_head": lambda line: line.head_to_head,
    "leaders_killed": lambda line: sum(side.killed_leader for side in line.bouts),
}


def standings(
    entrants: Iterable[int],
    bouts: Iterable[SideResult],
    *,
    scoring: Scoring,
    tiebreakers: Sequence[str],
    ringers: Collection[int] = (),
    adjustments: Mapping[int, int] | None = None,
) -> list[EntryStanding]:
    """Best first and ringers last. Those who share a place keep the order they were given in."""
    lines = {
        entrant: EntryStanding(entrant, adjustment=(adjustments or {}).get(entrant, 0))
        for entrant in entrants
    }
    for side in bouts:
        lines[side.entrant].bouts.append(side)
    for line in lines.values():
        line.earned = sum(scoring.points(it.ending, it.score, it.vp) for it in line.bouts)
        _add_vp(line, scoring)
    _add_schedules(lines)

    placed = [line for line in lines.values() if line.entrant not in ringers]
    groups = _split(placed, lambda line: line.points)
    for name in tiebreakers:
        if name == "head_to_head":
            for group in groups:
                _add_head_to_head(group, scoring)
        groups = [part for group in groups for part in _split(group, TIEBREAKERS[name])]
    ranked = [line for group in groups for line in group]
    levels = (level for level, group in enumerate(groups) for _line in group)
    for line, place in zip(ranked, shared_ranks(levels), strict=True):
        line.place = place
    return ranked + [line for line in lines.values() if line.entrant in ringers]


def _split(
    lines: list[EntryStanding], figure: Callable[[EntryStanding], Fraction | int]
) -> list[list[EntryStanding]]:
    if len(lines) == 1:
        return [lines]
    levels: dict[tuple[int, int], list[EntryStanding]] = {}
    for line in lines:
        levels.setdefault(figure(line).as_integer_ratio(), []).append(line)
    # Whole numbers over one denominator sort many times faster than fractions.
    unit = lcm(*(denominator for _, denominator in levels))
    return [levels[it] for it in sorted(levels, key=lambda it: -it[0] * (unit // it[1]))]


def _add_vp(line: EntryStanding, scoring: Scoring) -> None:
    played = [side.vp for side in line.bouts if side.vp]
    walkovers = [
        scoring.stated_vp(side.ending)
        for side in line.bouts
        if side.ending in _WALKOVERS and side.score == 1
    ]

    def total(at: int) -> Fraction:
        """A walkover with no stated VP counts as the average of the games played."""
        own, games = sum(vp[at] for vp in played), len(played) or 1
        stated = [value for vp in walkovers if (value := vp[at]) is not None]
        return Fraction((own + sum(stated)) * games + own * (len(walkovers) - len(stated)), games)

    line.vp_for, line.vp_against = total(0), total(1)


def _add_schedules(lines: dict[int, EntryStanding]) -> None:
    """In whole numbers of a small enough unit, because adding fractions is slow."""
    opponents = {key: line.opponents for key, line in lines.items()}
    counts = {len(met) for met in opponents.values()} | {len(it.bouts) for it in lines.values()}
    # Each mean is of a number of things that divides this, and there are three in a row.
    unit = lcm(*counts - {0}) ** 3

    def means_over_opponents(figures: dict[int, int]) -> dict[int, int]:
        return {
            key: sum(figures[other] for other in met) // (len(met) or 1)
            for key, met in opponents.items()
        }

    per_round = {key: line.earned * unit // (len(line.bouts) or 1) for key, line in lines.items()}
    sos = means_over_opponents(per_round)
    extended_sos = means_over_opponents(sos)
    for key, line in lines.items():
        line.sos, line.extended_sos = Fraction(sos[key], unit), Fraction(extended_sos[key], unit)
        line.buchholz = sum(lines[opponent].earned for opponent in opponents[key])


def _add_head_to_head(level: list[EntryStanding], scoring: Scoring) -> None:
    """The points they took off each other, but only if each has met all the others."""
    if all(two.entrant in one.opponents for one, two in combinations(level, 2)):
        rivals = {line.entrant for line in level}
        for line in level:
            among = (side for side in line.bouts if side.opponent in rivals)
            line.head_to_head = sum(scoring.points(it.ending, it.score, it.vp) for it in among)
