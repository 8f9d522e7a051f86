"""Routes for club nights, challenges and the calendar feed."""

from datetime import date

from django.urls import path, re_path, register_converter

from events.urls import one_of
from matchmaking.views import challenges, nights, preferences, running, series


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "day")

urlpatterns = [
    path("clubs/<slug:slug>/nights/", series.club_nights, name="club_nights"),
    path("clubs/<slug:slug>/nights/new/", series.start, name="start_series"),
    path("clubs/<slug:slug>/nights/<int:pk>/", series.edit, name="edit_series"),
    path("clubs/<slug:slug>/nights/<int:pk>/end/", series.end, name="end_series"),
    path("nights/<int:pk>/", nights.night_page, name="night"),
    path("nights/<int:pk>/sign-up/", nights.sign_up, name="night_sign_up"),
    path("nights/<int:pk>/book/", nights.book, name="book_table"),
    path("nights/<int:pk>/players/<slug:player>/drop/", nights.drop_out, name="drop_from_night"),
    path("nights/<int:pk>/players/<slug:player>/play/", nights.step_in, name="step_in"),
    path("nights/<int:pk>/add/", running.add, name="add_to_night"),
    path("nights/<int:pk>/swap/", running.swap, name="swap_at_night"),
    re_path(
        f"^nights/(?P<pk>[0-9]{{1,18}})/{one_of('step', running.STEPS)}/$",
        running.step,
        name="night_step",
    ),
    path("play/", challenges.find_a_game, name="find_a_game"),
    path("play/invite/", challenges.invite_club, name="invite_club"),
    path("players/<slug:slug>/challenge/", challenges.challenge_player, name="challenge_player"),
    path("challenges/<int:pk>/", challenges.challenge_page, name="challenge"),
    path("challenges/<int:pk>/<day:day>/accept/", challenges.accept, name="accept_challenge"),
    path("challenges/<int:pk>/turn-down/", challenges.turn_down, name="turn_down_challenge"),
    path("account/challenges/", preferences.challenge_settings, name="challenge_settings"),
    path("account/challenges/<slug:slug>/unblock/", preferences.unblock, name="unblock"),
    path("account/calendar/", preferences.calendar_settings, name="own_calendar"),
    path("calendar/<slug:key>.ics", preferences.calendar_feed, name="calendar_feed"),
]
