from collections.abc import Iterable

from django.urls import URLPattern, URLResolver, include, path, re_path

from events.views import browsing, entries, finishing, planning, playing, rounds


def one_of(name: str, words: Iterable[str]) -> str:
    return f"(?P<{name}>{'|'.join(words)})"


run_urls = [
    path("", planning.desk, name="run_event"),
    path("settings/", planning.settings, name="event_settings"),
    path("delete/", planning.delete, name="delete_event"),
    path("organizers/", planning.organizers, name="event_organizers"),
    path("organizers/<slug:player>/remove/", planning.remove_organizer, name="remove_organizer"),
    re_path(f"^{one_of('step', planning.STEPS)}/$", planning.step, name="event_step"),
    path("players/", entries.roll, name="event_roll"),
    path("paste/", entries.paste, name="paste_entries"),
    path("players/<slug:player>/", entries.edit, name="edit_entry"),
    re_path(
        rf"^players/(?P<player>[-\w]+)/{one_of('action', entries.ACTIONS)}/$",
        entries.act,
        name="entry_action",
    ),
    path("rounds/<int:number>/", rounds.manage, name="run_round"),
    path("rounds/<int:number>/pair/", rounds.pair, name="pair_round"),
    path("rounds/<int:number>/pair-again/", rounds.pair, {"again": True}, name="pair_again"),
    re_path(
        f"^rounds/(?P<number>[0-9]{{1,3}})/{one_of('step', rounds.STEPS)}/$",
        rounds.step,
        name="round_step",
    ),
    path("undo/<int:pk>/", rounds.undo, name="undo_round"),
    path("awards/", finishing.awards_page, name="event_awards"),
    re_path(
        "^(?P<kind>award|adjustment)/(?P<pk>[0-9]+)/remove/$", finishing.take_back, name="take_back"
    ),
    path("finish/", finishing.finish, name="finish_event"),
]

event_urls: list[URLPattern | URLResolver] = [
    path("", browsing.overview, name="event"),
    path("players/", browsing.entry_list, name="event_entries"),
    path("players/<slug:player>/", browsing.entry_page, name="event_entry"),
    path("rounds/<int:number>/", browsing.round_page, name="event_round"),
    path("standings/", browsing.standings_page, name="event_standings"),
    path("standings.csv", browsing.standings_file, name="event_standings_file"),
    path("calendar.ics", browsing.calendar_file, name="event_calendar"),
    path("register/", playing.register, name="register"),
    path("withdraw/", playing.withdraw, name="withdraw"),
    path("tables/<int:pk>/", playing.table_page, name="event_table"),
    path("tables/<int:pk>/confirm/<int:report>/", playing.confirm, name="confirm_report"),
    path("copy/", planning.create, name="copy_event"),
    path("run/", include(run_urls)),
]

urlpatterns = [
    path("events/", browsing.event_list, name="events"),
    path("events.ics", browsing.calendar_feed, name="events_calendar"),
    path("new-event/", planning.create, name="create_event"),
    path("events/<slug:slug>/", include(event_urls)),
]
