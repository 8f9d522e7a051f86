"""An organizer's page that was opened before someone else changed what it shows."""

from events.models import Report
from events.services.lists import hand_in_lists
from events.services.manual_pairing import swap_players
from events.services.results import report_result
from tests.events.hall import pairs_of
from tests.support.pages import error_at, form_values, press, submit, text


def vp_of(hall, name):
    table = hall.table(name)
    scores = table.game and (table.game.score1, table.game.score2)
    return scores and scores[:: 1 if str(table.entry1) == name else -1]


def row(hall, name, own, other):
    played, pk = hall.played(name, own, other), hall.table(name).pk
    return {f"{pk}-score1": str(played.score1), f"{pk}-score2": str(played.score2)}


def reports(hall, name, played):
    report_result(pairing=hall.table(name), played=played, actor=hall.players[name])


def test_the_sheet_saves_the_other_rows_and_shows_both_values_of_one_that_changed(
    hall, as_, organizer
):
    hall, client = hall(ranked=True), as_(organizer)
    hall.pair("AB", "CD")
    url = f"{hall.url}run/rounds/1/"
    old = form_values(client.get(url), "#sheet") | {"results": ""}
    for name in "AB":
        reports(hall, name, hall.played("A", 12, 3))

    page = client.post(url, old | row(hall, "A", 3, 12) | row(hall, "C", 8, 1))
    assert (vp_of(hall, "A"), vp_of(hall, "C")) == ((12, 3), (8, 1))
    assert "It is now: A won, 12–3" in text(page, "#sheet")
    again = form_values(page, "#sheet")
    assert row(hall, "A", 3, 12).items() <= again.items()

    client.post(url, again | {"results": ""})
    assert (vp_of(hall, "A"), vp_of(hall, "C")) == ((3, 12), (8, 1))


def test_a_report_that_came_in_meanwhile_is_asked_about_only_if_it_differs(hall, as_, organizer):
    hall, client = hall(), as_(organizer)
    hall.pair("AB", "CD")
    url = f"{hall.url}run/rounds/1/"
    old = form_values(client.get(url), "#sheet") | {"results": ""}
    for name in "AC":
        reports(hall, name, hall.played(name, 12, 3))
    page = client.post(url, old | row(hall, "A", 3, 12) | row(hall, "C", 12, 3))
    assert "It is now: A says A won, 12–3" in text(page, "#sheet")
    assert (vp_of(hall, "A"), vp_of(hall, "C"), Report.objects.count()) == (None, (12, 3), 1)


def test_an_old_settings_tab_adds_its_change_to_a_co_organizers(hall, as_, organizer):
    hall, client = hall(), as_(organizer)
    url = f"{hall.url}run/settings/"
    old = form_values(client.get(url))
    submit(client, url, venue="The Crown", planned_rounds=5)
    client.post(url, old | {"capacity": 16})
    assert (hall.event.venue, hall.event.planned_rounds, hall.event.capacity) == (
        "The Crown",
        5,
        16,
    )

    page = client.post(url, old | {"venue": "The Anchor", "round_minutes": 99})
    assert "It is now: The Crown" in error_at(page, "venue")
    assert hall.event.venue == "The Crown"
    client.post(url, form_values(page))
    assert (hall.event.venue, hall.event.round_minutes, hall.event.capacity) == (
        "The Anchor",
        99,
        16,
    )


def test_an_organizers_edit_shows_the_players_newer_list(hall, as_, organizer):
    hall, client = hall("AB", takes_lists=True), as_(organizer)
    url = f"{hall.url}run/lists/a/"
    old = form_values(client.get(url))
    hand_in_lists(entry=hall.entry("A"), texts={False: "Forty spears"})
    page = client.post(url, old | {"list": "Ten bows"})
    assert "It is now: Forty spears" in error_at(page, "list")
    assert (form_values(page)["list"], hall.entry("A").lists.get().text) == (
        "Ten bows",
        "Forty spears",
    )


def test_drawing_again_asks_before_it_undoes_someones_swap(hall, as_, organizer):
    hall, client = hall(), as_(organizer)
    draft = hall.draft("AB")
    old = client.get(f"{hall.url}run/rounds/1/")
    swap_players(round=draft, one=hall.entry("B"), other=hall.entry("C"), actor=organizer)
    question = press(client, old, "Draw again")
    assert (pairs_of(draft), hall.event.rounds.get().redraws) == ({"AC", "BD"}, 0)
    press(client, question, "Draw again all the same")
    assert hall.event.rounds.get().redraws == 1


def test_undoing_a_round_asks_again_if_results_have_come_in(hall, as_, organizer):
    hall, client = hall(), as_(organizer)
    old = client.get(f"{hall.url}run/undo/{hall.pair().pk}/")
    hall.score("A")
    question = press(client, old, "Undo the round")
    assert hall.event.rounds.exists()
    press(client, question, "Undo it all the same")
    assert not hall.event.rounds.exists()
