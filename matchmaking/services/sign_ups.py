"""Saying that one is coming to a night, booking a table, and dropping out."""

from dataclasses import dataclass, replace

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from games.details import points_problem
from games.models import Army, GameSystem
from matchmaking import notices
from matchmaking.access import avoided_by, may_challenge, may_come
from matchmaking.models import ClubNight, SignUp
from matchmaking.roll import Roll
from matchmaking.services.locking import lock_roll
from matchmaking.services.seating import clear_table, fill_from_waiting_list, seat
from players.audit import audit
from players.models import Player
from players.roles import require_organizer
from players.services.people import add_player

MAX_WAITING = 100


@dataclass(frozen=True, kw_only=True)
class Wishes:
    system: GameSystem
    points: int | None = None
    army: Army | None = None
    wish: str = SignUp.Wish.CASUAL
    teaches: bool = False


@transaction.atomic
def sign_up(*, night: ClubNight, wishes: Wishes, actor: Player) -> SignUp:
    """Again, it changes their wishes. Past the number of tables, they wait."""
    roll = lock_roll(night)
    _require_open(roll.night, actor)
    return _put_down(roll, actor, wishes)


@transaction.atomic
def add_to_night(*, night: ClubNight, player: Player, wishes: Wishes, actor: Player) -> SignUp:
    """By an organizer, even once sign-ups have closed. An unsaved player is a new guest."""
    roll = lock_roll(night)
    require_organizer(actor, roll.night.series.club)
    if roll.of(player):
        raise ValidationError({"player": _("%s has signed up already.") % player})
    added = _put_down(roll, _saved(player), wishes)
    notices.nights.tell_of_adding(added, actor=actor)
    return added


@transaction.atomic
def book_table(*, night: ClubNight, opponent: Player, wishes: Wishes, actor: Player) -> SignUp:
    """Both have a place, or both wait. An unsaved opponent is a new guest."""
    roll = lock_roll(night)
    _require_open(roll.night, actor)
    if (game := roll.game_of(actor)) and game.two.player == opponent:
        return game.one
    _check_booking(roll, actor, opponent, wishes)
    if (own := roll.of(actor)) and own.is_waiting:
        # The two join the end of the list, or the opponent would jump it.
        _remove(roll, [own])
    theirs = roll.of(opponent)
    needed = [roll.of(actor), theirs].count(None)
    waits = needed > 0 and (needed > roll.free_places or bool(roll.waiting))
    if waits and needed == 1:
        message = _("The night is full, and only one of you has a place. Nothing was changed.")
        raise ValidationError(message)
    own = _put_down(roll, actor, wishes)
    if theirs is None:
        theirs = _put_down(roll, _saved(opponent), replace(wishes, army=None, teaches=False))
        theirs.is_brought = theirs.player.is_guest
    table = roll.night.tables.create(
        number=None if waits else roll.free_tables[0], is_booked=True, reasons=[("booked", 0)]
    )
    for it in (own, theirs):
        it.table, it.is_waiting = table, waits
        it.save()
    notices.nights.tell_of_booking(own, theirs)
    return own


@transaction.atomic
def drop_out(*, night: ClubNight, player: Player, actor: Player) -> None:
    """Once the night is paired, their opponent is offered to whoever is free."""
    roll = lock_roll(night)
    if actor != player:
        require_organizer(actor, roll.night.series.club)
        audit("taken off", roll.night, actor=actor, after={"player": player.pk})
    if (own := roll.of(player)) is None:
        return
    game = roll.game_of(player)
    clear_table(roll, own.table)
    stranded = game.two if game and not (game.table.is_booked and game.two.is_brought) else None
    notices.nights.tell_of_dropping(own, actor=actor)
    _remove(roll, [own, game.two] if game and not stranded else [own])
    if stranded:
        notices.nights.tell_stranded(stranded, player, actor=actor)
    if stranded and roll.night.is_paired and not stranded.is_waiting:
        notices.nights.offer_game(roll, stranded, without=player)
    else:
        fill_from_waiting_list(roll)


@transaction.atomic
def step_in(*, night: ClubNight, opponent: Player, actor: Player) -> None:
    """Takes on someone whom the paired night has left free. The actor need not have signed up."""
    roll = lock_roll(night)
    if not may_come(actor, roll.night.series):
        raise PermissionDenied(_("This night is for the club's members."))
    if (game := roll.game_of(actor)) and game.two.player == opponent:
        return
    theirs = roll.of(opponent)
    if theirs is None or theirs.table or not roll.night.is_paired or opponent == actor:
        raise ValidationError(_("%s is no longer looking for a game.") % opponent)
    if game:
        raise ValidationError(_("You have a game already."))
    if opponent.pk in avoided_by(actor):
        raise ValidationError(_("That game cannot be arranged here."))
    own = roll.of(actor)
    if theirs.is_waiting and own not in roll.coming:
        raise ValidationError(_("A free table is kept for those who have a place."))
    if own is None or own not in roll.free_for(theirs):
        # They play what the other came to play.
        own = _put_down(roll, actor, Wishes(system=theirs.system, points=theirs.points))
        roll = Roll(roll.night)
    one, two = (it for it in roll.sign_ups if it in (own, theirs))
    notices.nights.tell_of_games([seat(roll, one, two, why="stepped_in")], actor=actor)


def _require_open(night: ClubNight, actor: Player) -> None:
    if not may_come(actor, night.series):
        raise PermissionDenied(_("This night is for the club's members."))
    if not night.takes_sign_ups:
        raise ValidationError(_("Sign-ups have closed. An organizer can still add you."))


def _check_booking(roll: Roll, actor: Player, opponent: Player, wishes: Wishes) -> None:
    if roll.game_of(actor):
        raise ValidationError(_("You have a table already. Drop out first to book another."))
    theirs, problem = roll.of(opponent), ""
    is_willing = may_challenge(actor, opponent) and may_come(opponent, roll.night.series)
    if opponent == actor:
        problem = _("Choose someone else.")
    elif not (is_willing or opponent.is_guest):
        problem = _("You cannot book this night with %s.") % opponent
    elif theirs and theirs.table:
        problem = _("%s has a table already.") % opponent
    elif theirs and theirs.is_waiting:
        problem = _("%s is on the waiting list. Book once they have a place.") % opponent
    elif theirs and (theirs.system != wishes.system or _sizes_differ(theirs.points, wishes.points)):
        problem = _("%s has signed up for another system or size.") % opponent
    if problem:
        raise ValidationError({"opponent": problem})


def _sizes_differ(one: int | None, other: int | None) -> bool:
    return None not in (one, other) and one != other


def _remove(roll: Roll, leaving: list[SignUp]) -> None:
    roll.sign_ups = [it for it in roll.sign_ups if it not in leaving]
    roll.night.sign_ups.filter(pk__in=[it.pk for it in leaving]).delete()


def _saved(player: Player) -> Player:
    return player if player.pk else add_player(name=player.name)


def _put_down(roll: Roll, player: Player, wishes: Wishes) -> SignUp:
    _check_wishes(wishes)
    if (own := roll.of(player)) is None:
        if len(roll.waiting) >= MAX_WAITING:
            raise ValidationError(_("The waiting list is full."))
        waits = roll.free_places < 1 or bool(roll.waiting)
        roll.sign_ups.append(own := SignUp(night=roll.night, player=player, is_waiting=waits))
    elif own.table and (own.system, own.points) != (wishes.system, wishes.points):
        raise ValidationError(_("That is not what your table is booked for. Drop out first."))
    for name, value in vars(wishes).items():
        setattr(own, name, value)
    own.save()
    return own


def _check_wishes(wishes: Wishes) -> None:
    if wishes.system.archived:
        raise ValidationError({"system": _("%s is archived.") % wishes.system})
    if wishes.army and wishes.army.system_id != wishes.system.pk:
        raise ValidationError({"army": _("%s is of another game system.") % wishes.army})
    if problem := points_problem(wishes.points):
        raise ValidationError({"points": problem})
    if wishes.teaches and wishes.wish == SignUp.Wish.LESSON:
        raise ValidationError({"teaches": _("Ask for a lesson or offer one, but not both.")})
