"""Pairing a night, changing its tables by hand, and opening its sign-ups again."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from matchmaking import notices
from matchmaking.models import ClubNight
from matchmaking.pairing import fit, pair_night
from matchmaking.roll import Roll
from matchmaking.services.locking import lock_night, lock_roll
from matchmaking.services.seating import clear_table, queue_afresh, seat, seat_the_waiting
from players.audit import audit
from players.models import Player
from players.roles import require_organizer


@transaction.atomic
def close_and_pair(*, night: ClubNight, actor: Player) -> None:
    roll = lock_roll(night)
    require_organizer(actor, roll.night.series.club)
    _pair(roll, actor)


def pair_closed_nights() -> None:
    now = timezone.now()
    due = ClubNight.objects.filter(
        closes_at__lte=now, ends_at__gt=now, is_paired=False, is_skipped=False
    )
    for night in due:
        with transaction.atomic():
            locked = lock_night(night)
            if due.filter(pk=night.pk).exists():
                _pair(Roll(locked), None)


def _pair(roll: Roll, actor: Player | None) -> None:
    night = roll.night
    if night.is_paired:
        return
    suspended = night.sign_ups.filter(player__user__is_active=False)
    if suspended.exists():
        night.tables.filter(sign_ups__in=suspended).delete()
        suspended.delete()
        roll = Roll(night)
    by_id = {it.player_id: it for it in roll.free if not it.is_waiting}
    pairs = pair_night([roll.players[it] for it in by_id.values()])
    for one, two in pairs[: len(roll.free_tables)]:
        seat(roll, by_id[one.id], by_id[two.id])
    seat_the_waiting(roll)
    night.is_paired = True
    night.save()
    if roll.sign_ups:
        audit("paired", night, actor=actor)
        notices.nights.tell_of_pairing(roll)


@transaction.atomic
def seat_together(*, night: ClubNight, one: Player, other: Player, actor: Player) -> None:
    """The opponents whom they leave play each other if they fit, which makes it a swap."""
    roll = lock_roll(night)
    require_organizer(actor, roll.night.series.club)
    first, second = roll.of(one), roll.of(other)
    if not roll.night.is_paired:
        raise ValidationError(_("Pair the night first."))
    if first is None or second is None or first == second:
        raise ValidationError({"other": _("Choose two people who have signed up.")})
    if first.system != second.system:
        raise ValidationError({"other": _("They came to play different games.")})
    if first.table and first.table == second.table and first.table.number:
        return
    tables = [it.table for it in (first, second) if it.table]
    left = [it for table in tables for it in clear_table(roll, table) if it not in (first, second)]
    numbers = iter([table.number for table in tables if table.number])
    games = [seat(roll, first, second, why="by_organizer", number=next(numbers, 0))]
    if len(left) == 2 and roll.free_tables and fit(*(roll.players[it] for it in left)):
        games.append(seat(roll, *left, why="by_organizer", number=next(numbers, 0)))
    else:
        notices.nights.tell_of_no_game(roll.night, left, actor=actor)
    audit("tables changed", roll.night, actor=actor)
    notices.nights.tell_of_games(games, actor=actor)


@transaction.atomic
def reopen_sign_ups(*, night: ClubNight, actor: Player) -> None:
    """For a night that was paired before its closing time. Bookings stay."""
    roll = lock_roll(night)
    night = roll.night
    require_organizer(actor, night.series.club)
    if not night.is_paired:
        return
    if night.closes_at <= timezone.now():
        raise ValidationError(_("Its closing time has passed. Add and seat people by hand."))
    night.tables.filter(is_booked=False).delete()
    night.is_paired = False
    night.save()
    audit("reopened", night, actor=actor)
    notices.nights.tell_of_reopening(queue_afresh(night), actor=actor)
