"""A player disputes the game of a settled table."""

from events.services.registration import NewEntry, add_entries
from ladder.inbox import Inbox
from tests.events.hall import Hall
from tests.support import make
from tests.support.background import sweep
from tests.support.oracle import ratings
from tests.support.pages import soup, submit, text


def dispute(client, hall):
    link = soup(client.get(f"{hall.url}me/")).find("a", string="Dispute the result")
    return submit(client, link["href"], reason="I won that")


def test_it_goes_to_the_events_organizer_and_a_new_result_settles_it(hall, as_, organizer):
    hall = hall("AB", ranked=True)
    hall.play()
    assert "with the organizers" in text(dispute(as_(hall.players["B"]), hall))
    assert Inbox(organizer).count == 1
    assert "I won that" in text(as_(organizer).get(hall.table("B").get_absolute_url()))
    hall.score("B")
    assert (Inbox(organizer).count, ratings(hall.event.system)) == (0, {"A": 1484, "B": 1516})


def test_someone_entered_in_a_strangers_event_is_told_and_an_admin_can_void_it(
    as_, system, mail, ann, bob, admin
):
    hall = Hall(system, None, ann, [])
    add_entries(event=hall.event, newcomers=[NewEntry(ann), NewEntry(bob)], actor=ann)
    hall.play()
    sweep()
    assert [message.to for message in mail] == [[bob.user.email]]
    dispute(as_(bob), hall)
    game = hall.table("Bob").game
    assert as_(ann).get(f"/games/{game.pk}/void/").status_code == 403
    assert Inbox(admin).count == 1
    submit(as_(admin), f"/games/{game.pk}/void/", reason="Never played")
    assert (make.fresh(game).status, Inbox(admin).count) == ("void", 0)


def test_suspending_voids_event_games_too_and_moves_no_place(hall, as_, admin, system):
    hall = hall(ranked=True)
    hall.play("AB", "CD")
    hall.finish()
    places = hall.places()
    submit(as_(admin), "/manage/people/a/suspend/", void_games="on")
    sweep()
    assert (ratings(system), hall.places()) == ({"C": 1516, "D": 1484}, places)
    assert "Void for ratings" in text(as_(admin).get(f"{hall.url}rounds/1/"))


def test_an_open_dispute_shows_at_the_table_on_the_sheet_and_before_the_finish(
    hall, as_, organizer
):
    hall = hall("AB", ranked=True)
    hall.play()
    player, desk = as_(hall.players["B"]), as_(organizer)
    dispute(player, hall)
    assert "This result is disputed" in text(player.get(f"{hall.url}me/"))
    again = player.get(f"/games/{hall.table('B').game_id}/dispute/", follow=True)
    assert text(again, "#messages") == "This game is already disputed."
    assert "A player disputes" in text(desk.get(f"{hall.url}run/rounds/1/"))
    assert "still disputed: Round 1, Table 1" in text(desk.post(f"{hall.url}run/finish/"))
