"""Changes by hand to who sits where."""

from itertools import count
from random import Random

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from events import notices
from events.discord.posts import post_changed_tables
from events.formats import format_of
from events.models import Entry, Event, Pairing, Round
from events.models.round import PairingQuerySet
from events.pairing.seating import first_plays_good
from events.services.locking import lock_as_organizer, require_unfinished, reread
from events.state import EventState
from players.audit import audit
from players.models import Player

# Frees a table's number for the moment that two are exchanged.
_SPARE_TABLE = 0


@transaction.atomic
def swap_players(*, round: Round, one: Entry, other: Entry, actor: Player) -> None:
    """In a draft. Swapping with whoever has the bye is how the bye is given by hand."""
    event = lock_as_organizer(round.event, actor)
    round = reread(event.rounds.all(), round)
    if round.published:
        raise ValidationError(_("This round is published. Undo it to change who plays whom."))
    format_of(event).check_swap(round)
    if round.bracket_size and event.rounds.exclude(pk=round.pk).exclude(bracket_size=None).exists():
        raise ValidationError(_("A bracket's first round fixes who meets whom in the rest."))
    here, there = round.pairings.of(one).first(), round.pairings.of(other).first()
    if here is None or there is None or here == there:
        raise ValidationError({"other": _("Choose players from two different tables.")})
    for pairing, leaving, arriving in ((here, one, other), (there, other, one)):
        setattr(pairing, "entry1" if pairing.entry1 == leaving else "entry2", arriving)
        _assign_sides(pairing, event)
        pairing.save()


@transaction.atomic
def move_table(*, round: Round, table: int, to: int, actor: Player) -> None:
    """Whoever was at the other table takes this one."""
    event = lock_as_organizer(round.event, actor)
    round = reread(event.rounds.all(), round)
    pairings = round.pairings
    moving = pairings.filter(table=table).first()
    if moving is None:
        raise ValidationError({"table": _("Nobody is at that table.")})
    pairings.filter(pk=moving.pk).update(table=_SPARE_TABLE)
    pairings.filter(table=to).update(table=table)
    pairings.filter(pk=moving.pk).update(table=to)
    if to != table:
        _tell_of(pairings.filter(table__in=[table, to]), event, round, actor)


@transaction.atomic
def seat_against_bye(*, entry: Entry, actor: Player) -> Pairing:
    """Gives a latecomer a game in the round under way, with the player who had the bye."""
    event = lock_as_organizer(entry.event, actor)
    require_unfinished(event)
    entry = reread(event.entries.all(), entry)
    bye = open_bye(event)
    if bye is None or not entry.is_in or bye.round.pairings.of(entry).exists():
        raise ValidationError(
            _("That takes a bye in a round still being played, and a player who is not in it.")
        )
    if Pairing.objects.of(entry).of(bye.entry1).exists():
        raise ValidationError(_("They have already met %s, who has the bye.") % bye.entry1)
    taken = set(bye.round.pairings.values_list("table", flat=True))
    bye.entry2, bye.ending = entry, ""
    bye.table = next(table for table in count(1) if table not in taken)
    _assign_sides(bye, event)
    bye.save()
    audit("latecomer seated", event, actor=actor, after={"player": entry.player_id})
    _tell_of(bye.round.pairings.filter(pk=bye.pk), event, bye.round, actor)
    return bye


def open_bye(event: Event) -> Pairing | None:
    """The bye of the latest round, while that round is under way."""
    latest = event.rounds.last()
    if not (latest and latest.published and format_of(event).may_fill_bye(latest)):
        return None
    if not latest.pairings.still_out().exists():
        return None
    return latest.pairings.filter(entry2=None, entry1__status=Entry.Status.ENTERED).first()


def _tell_of(changed: PairingQuerySet, event: Event, round: Round, actor: Player) -> None:
    notices.tables.tell_of_tables(event, changed, actor=actor)
    post_changed_tables(event, round, changed)


def _assign_sides(pairing: Pairing, event: Event) -> None:
    if event.good_v_evil and pairing.entry2:
        state = EventState(event, before_round=pairing.round.number)
        first, second = (state.sides_played(entry.pk) for entry in pairing.entries)
        pairing.first_is_good = first_plays_good(first, second, Random(event.seed + pairing.pk))
