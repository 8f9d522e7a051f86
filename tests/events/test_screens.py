"""What a phone or the projector shows is true now."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from events.services.announcements import announce
from events.services.registration import NewEntry, add_entries
from tests.support import make
from tests.support.pages import soup, text


def minutes_later(minutes):
    return time_machine.travel(timezone.now() + timedelta(minutes=minutes))


def say(hall, words):
    announce(event=hall.event, text=words, actor=hall.organizer)


def test_an_announcement_ends_with_its_round_unless_it_was_only_just_made(client, hall):
    hall = hall("AB")
    hall.play()
    say(hall, "Lunch")
    with minutes_later(60):
        say(hall, "Round 2 is going up")
        hall.pair()
        assert (
            text(client.get(hall.entry("A").private_url), ".working")[:-6] == "Round 2 is going up"
        )
    with minutes_later(71):
        assert text(client.get(hall.entry("A").private_url), ".working") == ""


def test_a_repeated_announcement_and_one_after_the_finish_reach_every_screen(client, hall):
    hall = hall("AB")
    hall.play()
    seat = hall.entry("A").private_url

    def polls():
        return {client.get(f"{url}pulse/")["ETag"] for url in (seat, hall.url)}

    say(hall, "Quiet, please")
    before = polls()
    with minutes_later(5):
        say(hall, "Quiet, please")
        assert polls().isdisjoint(before)
        assert client.get(seat).text.count("Quiet, please") == 1
        hall.finish()
        say(hall, "Somebody left a tape measure")
        for url in (seat, f"{hall.url}projector/"):
            assert "tape measure" in client.get(url).text


def test_a_dropped_players_page_says_so(client, hall):
    hall = hall()
    hall.play()
    hall.drop("A")
    page = text(client.get(hall.entry("A").private_url))
    assert ("out of the event" in page, "Your next table" in page) == (True, False)


def test_the_bye_is_offered_only_while_the_round_is_being_played(hall, as_, organizer):
    hall, client = hall("ABC"), as_(organizer)
    hall.pair("AB")
    hall.add("Late")
    assert "Play the bye now" in text(client.get(f"{hall.url}run/players/"))
    hall.score("A")
    assert "Play the bye now" not in text(client.get(f"{hall.url}run/players/"))


def test_a_cuts_games_are_in_the_record_and_performance_but_earn_no_points(client, hall):
    hall = hall(planned_rounds=1, cut_size=2)
    hall.play("AB", "CD")

    def figures(name):
        rows = client.get("/api/v1/events/open/standings").json()["items"]
        [row] = [it for it in rows if it["player"]["name"] == name]
        return [row[key] for key in ("wins", "draws", "losses", "points", "performance")]

    assert figures("C")[:4] == [1, 0, 0, 3]
    hall.play("AC")
    assert figures("C") == [1, 0, 1, 3, 1500]


def test_the_projector_labels_its_columns_and_fills_its_slides_evenly(client, hall):
    hall = hall([f"P{number}" for number in range(34)])
    hall.pair()
    slides = soup(client.get(f"{hall.url}projector/")).select(".slide")
    assert [th.text for th in slides[0].table.select("thead th")] == ["Table", "Player", "Opponent"]
    assert [len(slide.select("tbody tr")) for slide in slides[:2]] == [17, 17]


def test_a_guest_on_a_private_link_gets_no_link_that_needs_an_account(client, hall, set_site):
    hall = hall("A")
    add_entries(event=hall.event, newcomers=[NewEntry(make.guest("Gus"))], actor=hall.organizer)
    hall.play()
    for members_only in (False, True):
        set_site(members_only=members_only, signup="approval")
        links = {a["href"] for a in soup(client.get(hall.entry("Gus").private_url)).select("a")}
        answers = {link: client.get(link) for link in links if link.startswith("/")}
        assert [link for link, it in answers.items() if "login" in it.get("Location", "")] == []
