from collections.abc import Iterable

from django.urls import URLPattern, URLResolver, include, path, re_path

from events.views import (
    browsing,
    entries,
    finishing,
    hall,
    leagues,
    lists,
    planning,
    playing,
    printing,
    pulses,
    rounds,
    seat,
)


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
    path("rounds/<int:number>/publish/", rounds.publish, name="publish_round"),
    path("tables/<int:pk>/decider/<slug:player>/", rounds.decider, name="record_decider"),
    path("lists/", lists.check, name="check_lists"),
    path("lists/<slug:player>/", lists.edit, name="edit_lists"),
    path("lists/<int:pk>/approve/", lists.approve, name="approve_list"),
    path("hall/", hall.run_hall, name="run_hall"),
    path("hall/<int:pk>/take-down/", hall.take_down_announcement, name="take_down"),
    path("links/", printing.private_links, name="print_links"),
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
    path("bracket/", browsing.bracket_page, name="event_bracket"),
    path("lists/", lists.public, name="event_lists"),
    path("lists.csv", lists.file, name="event_lists_file"),
    path("projector/", hall.projector, name="projector"),
    path("rounds/<int:number>/print/", printing.pairings, name="print_pairings"),
    path("rounds/<int:number>/slips/", printing.slips, name="print_slips"),
    path("standings/print/", printing.standings, name="print_standings"),
    path("poster/", printing.poster, name="print_poster"),
    path("pulse/", pulses.of_event, name="event_pulse"),
    path("me/", seat.own_seat, name="own_seat"),
    path("me/pulse/", pulses.of_seat, name="seat_pulse"),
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
    path("seat/<slug:key>/", seat.private_seat, name="private_seat"),
    path("seat/<slug:key>/pulse/", pulses.of_private_seat, name="private_seat_pulse"),
    path("pulse/", pulses.of_home, name="home_pulse"),
    path("leagues/", leagues.league_list, name="leagues"),
    path("new-league/", leagues.create, name="create_league"),
    path("leagues/<slug:slug>/", leagues.table, name="league"),
    path("leagues/<slug:slug>/table.csv", leagues.table_file, name="league_file"),
    path("leagues/<slug:slug>/run/", leagues.run, name="run_league"),
    re_path(
        rf"^leagues/(?P<slug>[-\w]+)/run/{one_of('step', leagues.STEPS)}/$",
        leagues.step,
        name="league_step",
    ),
]
