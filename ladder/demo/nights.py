"""The demo's club nights and challenges."""

from calendar import TUESDAY
from datetime import date, timedelta

from games.models import GameSystem
from ladder.demo.season import DemoPlayer
from matchmaking.models import ClubNight, SignUp
from matchmaking.recurrence import Repeat
from matchmaking.services.challenges import Terms, challenge_player, invite_club
from matchmaking.services.night_pairing import close_and_pair
from matchmaking.services.series import skip_night, start_series
from matchmaking.services.sign_ups import Wishes, book_table, sign_up

Wish = SignUp.Wish


def add_the_week(regulars: list[DemoPlayer], system: GameSystem, today: date) -> None:
    """The first regular has yet to sign up for one night, and is paired at another."""
    me, organizer, *_others = regulars
    club = organizer.club
    keen = [it for it in regulars[2:] if it.club == club and system in it.armies and it.player.user]

    def first_night(name: str, repeat: str, days_away: int) -> ClubNight:
        values = {"name": name, "repeat": repeat, "place": club.location, "tables": 6}
        first_day = {"first_day": today + timedelta(days_away)}
        return start_series(
            club=club, values=values | first_day, actor=organizer.player
        ).nights.all()[0]

    def wishes(regular: DemoPlayer, wish: str = Wish.RANKED, *, teaches: bool = False) -> Wishes:
        army = regular.armies[system][0]
        return Wishes(system=system, points=700, army=army, wish=wish, teaches=teaches)

    weekly = first_night("Club night", Repeat.WEEKLY, (TUESDAY - today.weekday() - 1) % 7 + 1)
    skip_night(night=weekly.series.nights.all()[3], actor=organizer.player)
    book_table(night=weekly, opponent=keen[1].player, wishes=wishes(keen[0]), actor=keen[0].player)
    for regular in keen[2:7]:
        sign_up(night=weekly, wishes=wishes(regular), actor=regular.player)

    monthly = first_night(
        "Newcomers' evening", Repeat.MONTHLY, 2 + (weekly.day == today + timedelta(2))
    )
    sign_up(night=monthly, wishes=wishes(organizer, teaches=True), actor=organizer.player)
    sign_up(night=monthly, wishes=wishes(keen[7], Wish.LESSON), actor=keen[7].player)
    for regular in (me, *keen[:4]):
        sign_up(night=monthly, wishes=wishes(regular), actor=regular.player)
    close_and_pair(night=monthly, actor=organizer.player)

    terms = Terms(system=system, day=today + timedelta(5), points=700, ranked=True, note="At mine?")
    challenge_player(opponent=me.player, terms=terms, actor=keen[5].player)
    terms = Terms(system=system, day=today + timedelta(9), points=500)
    invite_club(club=club, terms=terms, actor=keen[6].player)
