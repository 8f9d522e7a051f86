"""Pairings as pages show them, with the ratings that the players had going in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.db.models import Prefetch, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext as _

from events.display.standings import starting_ratings
from events.models import Entry, Event, Pairing, Report, Round
from events.pairing_input import groups_of
from events.standings import SideResult
from events.state import EventState, side_results
from games.head_to_head import HeadToHead
from games.models import Army, Result
from ratings.stats.armies import ArmyEdges
from ratings.stats.current import Rating, Stakes, stakes_for
from ratings.stats.past_ratings import changes_in, ratings_before


@dataclass(frozen=True)
class Seat:
    entry: Entry
    rating: Rating
    army: Army | None
    plays_good: bool | None
    # None with no opponent.
    stakes: Stakes | None
    # None while the table is out.
    bout: SideResult | None
    points: int | None
    change: int | None

    @property
    def result(self) -> str:
        return Result.from_scores(self.bout.score, 0.5) if self.bout else ""

    @property
    def chance(self) -> int | None:
        return round(100 * self.stakes.expected) if self.stakes else None


@dataclass(frozen=True)
class Table:
    pairing: Pairing
    seats: list[Seat]
    # The first seat's wins, draws and losses against the second, before this round.
    record: list[int]
    flags: list[str] = field(default_factory=list)

    @property
    def have_met(self) -> bool:
        return any(self.record)

    def seen_by(self, entry: Entry) -> tuple[Seat, Seat | None]:
        """Their own seat, and their opponent's."""
        own, *other = sorted(self.seats, key=lambda seat: seat.entry != entry)
        return own, other[0] if other else None


def load_reports(pairings: list[Pairing]) -> None:
    reports = Report.objects.select_related("entry__player", "army1", "army2")
    prefetch_related_objects(pairings, Prefetch("reports", reports))


def tables_of(event: Event, round: Round, pairings: Iterable[Pairing]) -> list[Table]:
    """Takes the same few queries however many tables. They should come `with_names`."""
    pairings = list(pairings)
    load_reports(pairings)
    players = [entry.player for pairing in pairings for entry in pairing.entries]
    moment = round.played_at if round.published else max(round.played_at, timezone.now())
    # A table may have been played ahead of its round's day.
    moment = min([moment, *(pairing.game.played_at for pairing in pairings if pairing.game)])
    ratings = ratings_before(event.system, (player.pk for player in players), moment)
    records = HeadToHead(event.system, players, before=moment)
    changes = changes_in(pairing.game_id for pairing in pairings if pairing.game_id)
    scoring = event.scoring
    edges = ArmyEdges(event.system, (a for p in pairings for a in _armies(p)), before=moment)

    def seats(pairing: Pairing) -> Iterator[Seat]:
        bouts, game, armies = side_results(pairing), pairing.game, _armies(pairing)
        for at, entry in enumerate(pairing.entries):
            both_edges = edges.between(armies[at], armies[at - 1])
            own, bout = ratings[entry.player_id], bouts[at] if bouts else None
            other = ratings[pairing.entries[1 - at].player_id] if pairing.entry2 else None
            yield Seat(
                entry=entry,
                rating=own,
                army=armies[at],
                plays_good=_plays_good(pairing, at),
                stakes=stakes_for(entry.player, own, other, both_edges) if other else None,
                bout=bout,
                points=scoring.points(bout.ending, bout.score, bout.vp)
                if bout and pairing.slot is None
                else None,
                change=changes.get((game.pk, entry.player_id)) if game else None,
            )

    return [
        Table(p, list(seats(p)), records.record(p.entry1.player, p.entries[-1].player))
        for p in pairings
    ]


def _plays_good(pairing: Pairing, seat: int) -> bool | None:
    return None if pairing.first_is_good is None else pairing.first_is_good == (seat == 0)


def _armies(pairing: Pairing) -> list[Army | None]:
    if pairing.game:
        return [pairing.game.army1, pairing.game.army2]
    return [entry.army_for(_plays_good(pairing, at)) for at, entry in enumerate(pairing.entries)]


def table_of(event: Event, pairing: Pairing) -> Table:
    return tables_of(event, pairing.round, [pairing])[0]


@dataclass(frozen=True)
class EntrantRound:
    """One round, as one entrant had it."""

    pairing: Pairing
    opponent: Entry | None
    opponents_rating: Rating | None
    opponents_army: Army | None
    bout: SideResult | None
    change: int | None

    @property
    def result(self) -> str:
        return Result.from_scores(self.bout.score, 0.5) if self.bout else ""


def rounds_of(entry: Entry) -> list[EntrantRound]:
    """With the opponents' ratings from when the event began, which its performance uses."""
    pairings = list(Pairing.objects.published().of(entry).with_names().order_by("round__number"))
    ratings = starting_ratings(entry.event, (it for p in pairings for it in p.entries))
    changes = changes_in(pairing.game_id for pairing in pairings if pairing.game_id)

    def own_round(pairing: Pairing) -> EntrantRound:
        at, bouts = pairing.entries.index(entry), side_results(pairing)
        opponent = pairing.entries[1 - at] if pairing.entry2 else None
        return EntrantRound(
            pairing=pairing,
            opponent=opponent,
            opponents_rating=ratings[opponent.pk] if opponent else None,
            opponents_army=_armies(pairing)[1 - at] if opponent else None,
            bout=bouts[at] if bouts else None,
            change=changes.get((pairing.game_id or 0, entry.player_id)),
        )

    return [own_round(pairing) for pairing in pairings]


def flag_draft(event: Event, round: Round, tables: list[Table]) -> None:
    """Notes on each table what an organizer might want to change."""
    state = EventState(event, before_round=round.number)
    groups = groups_of([entry for table in tables for entry in table.pairing.entries])
    for table in tables:
        pairing, one, two = table.pairing, table.pairing.entry1_id, table.pairing.entry2_id
        entries = pairing.entries
        if two is None:
            found = {_("Second bye"): state.byes(one) > 0}
        else:
            shared = {group.partition(" ")[0] for group in groups[one] & groups[two]}
            found = {
                _("Rematch"): two in state.met(one),
                _("Clubmates"): "club" in shared,
                _("Same group"): "group" in shared,
                _("Repeat table"): any(pairing.table in state.tables_used(e.pk) for e in entries),
                _("Not their fixed table"): any(
                    e.fixed_table not in (None, pairing.table) for e in entries
                ),
            }
        if round.bracket_size:
            # A bracket leaves no choice of who meets whom.
            found = {flag: it for flag, it in found.items() if flag == _("Not their fixed table")}
        table.flags.extend(flag for flag, applies in found.items() if applies)
