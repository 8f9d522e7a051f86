"""Giving out places and tables. Call these under the night's lock, with a fresh `Roll`."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from matchmaking import notices
from matchmaking.models import ClubNight, NightTable, SignUp
from matchmaking.pairing import reasons
from matchmaking.roll import NightGame, Roll


def seat(roll: Roll, one: SignUp, two: SignUp, *, why: str = "", number: int = 0) -> NightGame:
    """At the table of that number, or else the first that is free."""
    if not (number or roll.free_tables):
        raise ValidationError(_("Every table is taken."))
    table = roll.night.tables.create(
        number=number or roll.free_tables[0],
        reasons=[*[(why, 0)] * bool(why), *reasons(roll.players[one], roll.players[two])],
    )
    _give_places([one, two], table)
    return NightGame(table, one, two)


def clear_table(roll: Roll, table: NightTable | None) -> list[SignUp]:
    """Returns those who were at it."""
    seated = [it for it in roll.sign_ups if table and it.table == table]
    for sign_up in seated:
        sign_up.table = None
    if table:
        NightTable.objects.filter(pk=table.pk).delete()
    return seated


def fill_from_waiting_list(roll: Roll) -> None:
    """Until the night is paired, strictly in order. A booking needs two places."""
    if roll.night.is_paired:
        notices.nights.tell_of_games(seat_the_waiting(roll), actor=None)
        return
    notices.nights.tell_of_place(roll.night, _move_up(roll))


def queue_afresh(night: ClubNight) -> Roll:
    """In order of signing up. Pairing may have let in more people than there are places."""
    night.sign_ups.update(is_waiting=True)
    night.tables.update(number=None)
    _move_up(roll := Roll(night))
    return roll


def _move_up(roll: Roll) -> list[SignUp]:
    moved: list[SignUp] = []
    while roll.waiting:
        first = roll.waiting[0]
        party = [it for it in roll.waiting if first.table and it.table == first.table] or [first]
        if len(party) > roll.free_places:
            break
        _give_places(party, first.table and _number(roll, first.table))
        moved += party
    return moved


def seat_the_waiting(roll: Roll) -> list[NightGame]:
    """At the tables that pairing has left over, in the order of the list."""
    games = []
    for sign_up in roll.waiting:
        if not (sign_up.is_waiting and roll.free_tables):
            continue
        if booking := roll.game_of(sign_up.player):
            _give_places([booking.one, booking.two], _number(roll, booking.table))
            games.append(booking)
        elif opponents := roll.free_for(sign_up):
            games.append(seat(roll, opponents[0], sign_up))
    return games


def _number(roll: Roll, table: NightTable) -> NightTable:
    table.number = roll.free_tables[0]
    table.save()
    return table


def _give_places(sign_ups: Iterable[SignUp], table: NightTable | None) -> None:
    for sign_up in sign_ups:
        sign_up.is_waiting, sign_up.table = False, table
        sign_up.save()
