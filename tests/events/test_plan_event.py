import re

import icalendar
import pytest
from django.core.exceptions import ValidationError

from events.models import Event
from events.services.event_setup import add_organizer
from games.models import GameSystem
from tests.support import make
from tests.support.pages import error_at, form_values, press, soup, submit, text

URL = "/new-event/"


def test_a_player_creates_a_casual_event_that_is_a_draft_until_published(
    client, as_, system, ann, bob
):
    owner = as_(ann)
    desk = submit(owner, URL, name="Kitchen Cup", tiebreaker0="wins", tiebreaker1="", bye_points=1)
    event = Event.objects.get()
    assert (event.ranked, event.ends_on, event.scoring.bye_points) == (False, event.starts_on, 1)
    assert event.tiebreakers == ["wins", "sos", "extended_sos"]
    for reader in (client, as_(bob)):
        for page in ("", "players/", "standings.csv", "calendar.ics"):
            assert reader.get(f"/events/kitchen-cup/{page}").status_code == 404
        assert reader.get("/api/v1/events/kitchen-cup").status_code == 404
        for url in ("/", "/events/", "/events.ics", "/api/v1/events"):
            assert b"Kitchen" not in reader.get(url).content
    press(owner, desk, "Publish the event")
    assert text(client.get("/events/"), ".rows strong") == "Kitchen Cup"


def test_only_a_clubs_organizer_runs_a_ranked_event_there(as_, system, ann, club, organizer):
    assert "Only an organizer" in error_at(submit(as_(ann), URL, name="X", ranked="True"), "ranked")
    assert "you belong to" in error_at(submit(as_(ann), URL, name="X", club=club.pk), "club")
    elsewhere = make.club("Elsewhere").pk
    assert error_at(submit(as_(organizer), URL, name="X", ranked="True", club=elsewhere), "ranked")
    submit(as_(organizer), URL, name="X", ranked="True")
    assert (Event.objects.get().ranked, Event.objects.get().club) == (True, club)


def test_a_co_organizer_runs_it_but_cannot_change_what_is_rated(hall, as_, ann, organizer):
    hall, url = hall(ranked=True), "/events/open/run/settings/"
    submit(as_(organizer), f"{hall.url}run/organizers/", player=ann.slug)
    hall.play()
    submit(as_(ann), url, venue="The annexe")
    assert error_at(submit(as_(ann), url, ranked="False"), "ranked")
    assert (hall.event.venue, hall.event.ranked) == ("The annexe", True)
    as_(ann).post(f"{hall.url}run/organizers/olu/remove/")
    assert "needs an organizer" in text(
        as_(ann).post(f"{hall.url}run/organizers/ann/remove/", follow=True)
    )


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        ({"starts_on": "2026-05-02", "ends_on": "2026-05-01"}, "ends_on"),
        ({"starts_on": "9999-12-31"}, "starts_on"),
        ({"starts_on": "", "ends_on": "2026-05-01"}, "starts_on"),
        ({"planned_rounds": 0}, "planned_rounds"),
        ({"planned_rounds": 65}, "planned_rounds"),
        ({"capacity": 1025}, "capacity"),
        ({"apart_rounds": "first"}, "apart_rounds"),
        ({"preset": "custom", "draw": ""}, "draw"),
        ({"preset": "custom", "draw": 4}, "draw"),
        ({"conceded_vp_for": 21}, "conceded_vp_for"),
        ({"name": "x" * 81}, "name"),
    ],
)
def test_bad_settings_are_named(as_, system, ann, bad, field):
    assert error_at(submit(as_(ann), URL, **{"name": "Cup"} | bad), field)
    assert not Event.objects.exists()


def test_custom_points_apply_and_a_system_without_vp_cannot_score_by_them(as_, system, ann):
    chess = GameSystem.objects.create(name="Chess", slug="chess", uses_vp=False)
    assert "needs VP" in error_at(
        submit(as_(ann), URL, name="X", system=chess.pk, preset="20-0"), "preset"
    )
    submit(as_(ann), URL, name="X", system=chess.pk, preset="custom", major_win=2, win=2)
    event = Event.objects.get()
    assert (event.scoring.win, event.tiebreakers_in_use) == (2, ["sos", "extended_sos"])


def test_what_the_rounds_rest_on_cannot_change_under_them(hall, as_, organizer):
    hall = hall()
    hall.play()
    hall.play()
    for change in ({"format": "round_robin"}, {"good_v_evil": True}, {"planned_rounds": 1}):
        with pytest.raises(ValidationError, match=next(iter(change))):
            hall.change(**change)
    assert "has begun" in text(submit(as_(organizer), f"{hall.url}run/delete/"))


def test_an_event_that_has_not_begun_can_be_deleted_with_its_draft(hall, as_, organizer):
    hall().draft()
    submit(as_(organizer), "/events/open/run/delete/")
    assert not Event.objects.exists()


def test_a_copy_has_the_settings_and_organizers_but_no_players(hall, as_, system, ann, organizer):
    settings = {"preset": "20-0", "tiebreakers": ["buchholz"], "scoring_changes": {"bye_points": 9}}
    settings |= {"capacity": 8, "description": "Same again", "apart_rounds": [1, 2], "ranked": True}
    hall = hall(scenario_pool=system.scenarios.all(), **settings)
    add_organizer(event=hall.event, player=ann, actor=organizer)
    hall.play()
    submit(as_(organizer), f"{hall.url}copy/", name="Open II")
    copy = Event.objects.get(slug="open-ii")
    assert {name: getattr(copy, name) for name in settings} == settings
    assert (copy.state, copy.entries.count(), copy.scenario_pool.count()) == ("draft", 0, 1)
    assert set(copy.organizers.all()) == {ann, organizer}
    assert copy.seed != hall.event.seed


def test_the_description_is_markdown_without_html_images_or_script_links(hall, client):
    hall(description="# Rules\n**Bold** <b>x</b> ![i](https://example.org/i) [a](javascript:x)")
    prose = soup(client.get("/events/open/")).select_one(".prose")
    assert (prose.h2.text, prose.strong.text) == ("Rules", "Bold")
    assert not prose.select("b, img, a[href^=javascript]")


def test_the_calendar_file_reads_back(hall, client):
    hall(name="Open; Zoë's, 2", venue="Hall 1, Mill Lane", ends_on=make.days_ago(-1))
    for url in ("/events.ics", "/events/open-zoes-2/calendar.ics"):
        [entry] = icalendar.Calendar.from_ical(client.get(url).content).events
        assert (entry["summary"], entry["location"]) == ("Open; Zoë's, 2", "Hall 1, Mill Lane")
        assert (entry.start, entry.end) == (make.days_ago(0), make.days_ago(-2))


def test_a_calendar_with_no_events_still_has_a_component(db, client):
    feed = icalendar.Calendar.from_ical(client.get("/events.ics").content)
    assert [it.name for it in feed.subcomponents] == ["VTIMEZONE"]


def test_a_draft_round_is_invisible_to_players(hall, as_):
    hall = hall()
    hall.play()
    hall.draft()
    client = as_(hall.players["A"])
    assert client.get(f"{hall.url}rounds/2/").status_code == 404
    assert client.get(hall.table("A").get_absolute_url()).status_code == 404
    assert client.get("/api/v1/events/open/rounds").json()["count"] == 1
    for url in ("/", hall.url, f"{hall.url}players/a/"):
        assert "Round 2" not in text(client.get(url))


def test_only_an_organizer_sets_a_tables_scenario(hall, as_):
    hall = hall()
    hall.pair()
    table = hall.table("A").get_absolute_url()
    assert as_(hall.players["A"]).post(table, {"set_scenario": ""}).status_code == 403


def test_a_chess_event_asks_for_no_army_vp_or_points_and_switching_keeps_the_rest(as_, system, ann):
    chess = GameSystem.objects.create(name="Chess", slug="chess", uses_vp=False, uses_points=False)
    client, wargaming = as_(ann), re.compile("army|armies|VP|Evil|Points size", re.IGNORECASE)

    def switch(page, to, **typed):
        values = form_values(page, "#event-form") | typed | {"system": to.pk, "refresh": "1"}
        return client.post("/new-event/", values)

    page = switch(client.get("/new-event/"), chess, name="Blitz")
    assert wargaming.findall(text(page)) == []
    back = form_values(switch(page, system), "#event-form")
    assert (back["name"], back["tiebreaker0"]) == ("Blitz", "vp_difference")
    client.post("/new-event/", form_values(page, "#event-form"))
    assert Event.objects.get(system=chess).tiebreakers == ["sos", "extended_sos"]
    for url in ("settings", "paste", "players"):
        assert wargaming.findall(text(client.get(f"/events/blitz/run/{url}/"))) == []
