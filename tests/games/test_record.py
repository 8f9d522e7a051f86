import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction

from games.models import Game, GameSystem
from players.models import AuditEntry, Player
from tests.support import make
from tests.support.pages import error_at, form_values, press, soup, submit, text, words

pytestmark = pytest.mark.quick

URL = "/games/record/"


@pytest.fixture
def record(as_, system, ann, bob):
    client = as_(ann)
    return lambda **fields: submit(client, URL, **{"player2": bob.slug, **fields})


def test_a_game_keeps_all_that_was_entered(record, system, ann, bob, club):
    elves, orcs = system.armies.all()
    ambush = system.scenarios.get()
    page = record(
        played_on=make.days_ago(2),
        score1=6,
        score2=14,
        army1=elves.pk,
        army2=orcs.pk,
        scenario=ambush.pk,
        points=750,
        club=club.pk,
        notes="Last turn\r\nswing",
    )
    game = Game.objects.get()
    assert (game.player1, game.player2, game.played_on) == (ann, bob, make.days_ago(2))
    assert (game.score1, game.score2, game.result) == (6, 14, "loss")
    assert (game.army1, game.army2, game.scenario, game.club) == (elves, orcs, ambush, club)
    assert (game.points, game.notes) == (750, "Last turn\nswing")
    assert AuditEntry.objects.about(game).get().actor == ann
    assert "Game recorded." in text(page)


def test_a_game_is_casual_unless_ranked_is_chosen(record):
    assert "On the word of Ann alone" in text(record(result="win"))
    assert "once Bob confirms" in text(record(result="win", ranked="True"))
    assert list(Game.objects.order_by("pk").values_list("ranked", "status")) == [
        (False, "counted"),
        (True, "pending"),
    ]


def test_a_result_against_the_vp_has_to_be_meant(record):
    assert "The VP say otherwise" in error_at(
        record(score1=9, score2=2, result="loss"), "overrules_vp"
    )
    record(score1=9, score2=2, result="loss", overrules_vp="on")
    assert Game.objects.get().result == "loss"


@pytest.mark.parametrize(
    ("bad", "field", "message"),
    [
        ({"played_on": "2999-01-01"}, "played_on", "in the future"),
        ({"played_on": "0202-01-01"}, "played_on", "too long ago"),
        ({"played_on": "soon"}, "played_on", "valid date"),
        ({"score1": "21"}, "score1", "from 0 to 20"),
        ({"score2": "-1"}, "score2", "from 0 to 20"),
        ({"score1": "9" * 30}, "score1", "from 0 to 20"),
        ({"score2": ""}, "score2", "both sides"),
        ({"score1": "", "score2": "", "result": None}, "result", "Choose a win"),
        ({"result": "rout"}, "result", "valid choice"),
        ({"points": "0"}, "points", "greater than or equal to 1"),
        ({"notes": "x" * 2001}, "notes", "at most 2000"),
        ({"notes": "a\x00b"}, "notes", "Null"),
        ({"player2_search": "x" * 81}, "player2", "80 characters"),
        ({"player2_search": " \u200b "}, "player2", "Enter a name"),
        ({"player2": "nobody"}, "player2", "Choose who you mean"),
        ({"player2": "ann"}, "player2", "against themselves"),
        ({"club": "999"}, "club", "valid choice"),
    ],
)
def test_bad_input_is_named_beside_its_field_and_nothing_is_written(
    record, club, bad, field, message
):
    typed = {"player2": "+guest", "player2_search": "Gus", "score1": "12", "score2": "7"}
    typed |= {"result": "win", "points": "500", "notes": "Keep me"}
    page = record(**typed | bad)
    assert message in error_at(page, field)
    kept = {name: value for name, value in typed.items() if not name.startswith(field)}
    assert {n: v for n, v in kept.items() if n not in bad}.items() <= form_values(page).items()
    assert not Game.objects.exists()
    assert not Player.objects.filter(user=None).exists()


def test_an_army_of_another_system_is_refused(record, system, ann, bob):
    army = GameSystem.objects.create(name="Other", slug="other").armies.create(name="Robots")
    assert "not on this game system's list" in error_at(
        record(result="win", army2=army.pk), "army2"
    )
    with pytest.raises(ValidationError, match="Robots is not part of Skirmish"):
        make.recorded(system, ann, bob, army1=army)


def test_the_database_itself_refuses_a_game_against_oneself(system, ann, bob):
    game = make.recorded(system, ann, bob)
    with pytest.raises(IntegrityError), transaction.atomic():
        Game.objects.filter(pk=game.pk).update(player2=ann)


def test_a_guest_is_added_on_the_spot_even_with_a_members_name(record, bob):
    page = record(player2="+guest", player2_search="  Bob ", result="win", ranked="True")
    guest = Game.objects.get().player2
    assert (guest.name, guest.is_guest) == ("Bob", True)
    assert guest.slug != bob.slug
    assert "once an organizer approves" in text(page)


def test_without_javascript_a_typed_name_is_matched_or_asked_about(record):
    zoe = make.guest("Zoë O'Neil")
    page = record(player2=None, player2_search="zoe", result="win")
    options = [words(label) for label in soup(page).select("#player2-options label")]
    assert options == ["Zoë O'Neil Guest", "Add “zoe” as a guest"]
    record(player2=None, player2_search="zoe o'neil", result="win")
    assert Game.objects.get().player2 == zoe


def test_a_form_sent_twice_is_one_game_but_a_fresh_form_is_a_rematch(as_, system, ann):
    client, game = as_(ann), {"player2": "+guest", "player2_search": "Gus", "result": "win"}
    values = form_values(client.get(URL)) | game
    first = client.post(URL, values, follow=True)
    assert text(client.post(URL, values, follow=True), "#messages") == text(first, "#messages")
    reloaded = values | {"csrfmiddlewaretoken": form_values(client.get(URL))["csrfmiddlewaretoken"]}
    assert "had already been recorded" in text(client.post(URL, reloaded, follow=True))
    assert (Game.objects.count(), Player.objects.filter(name="Gus").count()) == (1, 1)
    submit(client, URL, player2="gus", result="win")
    assert Game.objects.count() == 2


def test_going_back_and_entering_another_result_loses_neither(as_, system, ann, bob):
    client = as_(ann)
    values = form_values(client.get(URL)) | {"player2": bob.slug}
    client.post(URL, values | {"result": "win"})
    client.post(URL, values | {"result": "loss"})
    assert Game.objects.count() == 2


def test_the_second_player_to_record_a_game_is_offered_the_first_entry(as_, system, ann, bob):
    first, client = make.recorded(system, ann, bob, "win"), as_(bob)
    offer = submit(client, URL, player2=ann.slug, result="loss", ranked="True")
    assert "Ann has already recorded this game Ann beat Bob." in text(offer)
    press(client, offer, "Confirm that game")
    assert Game.objects.rated().get() == first


def test_the_offer_can_be_turned_down_for_a_real_rematch(as_, system, ann, bob):
    make.recorded(system, ann, bob)
    client = as_(bob)
    offer = submit(client, URL, player2=ann.slug, result="win")
    client.post(URL, form_values(offer, "#game-form") | {"another_game": ""})
    assert Game.objects.count() == 2


def test_the_form_remembers_system_army_points_club_and_opponents(as_, system, ann, bob, cat, club):
    other = GameSystem.objects.create(name="Other", slug="other")
    robots = other.armies.create(name="Robots")
    make.recorded(system, ann, bob, ago=1)
    make.recorded(other, cat, ann, army2=robots, points=2000, club=club)
    assert form_values(as_(ann).get(URL))["club"] == "", "not a club that she is not in"
    for each in (make.club("Another"), club):
        each.memberships.create(player=ann, role="member")
    page = as_(ann).get(URL)
    remembered = {
        "system": "other",
        "army1": str(robots.pk),
        "points": "2000",
        "club": str(club.pk),
    }
    assert remembered.items() <= form_values(page).items()
    assert text(page, "#player2-options label") == "Cat Bob"


def test_chess_has_no_army_vp_or_points_field_and_switching_keeps_the_rest(record, bob):
    GameSystem.objects.create(name="Chess", slug="chess", uses_vp=False, uses_points=False)
    page = record(system="chess", refresh="1", notes="Sicilian")
    values = form_values(page)
    assert not {"score1", "army1", "scenario", "points"} & values.keys()
    assert (values["notes"], values["player2"], values["system"]) == ("Sicilian", bob.slug, "chess")
    assert not soup(page).select(".field-error")


def test_an_archived_system_takes_no_games(record, system):
    GameSystem.objects.create(name="Old", slug="old", archived=True)
    assert "valid choice" in error_at(record(system="old", result="win"), "system")


def test_choosing_ranked_shows_what_is_at_stake(as_, system, ann, bob):
    make.played(system, ann, bob)
    query = {"system": system.slug, "player2": bob.slug, "ranked": "True"}
    stakes = as_(ann).get("/ratings/at-stake/", query)
    assert text(stakes, "tbody tr") == "Ann ~1516 +15 -1 -17 Bob ~1484 +17 +1 -15"
    assert as_(ann).get("/ratings/at-stake/", query | {"ranked": "False"}).content == b""


def test_an_organizer_records_others_games_at_their_own_club(
    as_, system, ann, bob, club, organizer
):
    fields = {"player1": ann.slug, "player2": bob.slug, "result": "draw", "ranked": "True"}
    page = submit(as_(organizer), f"{URL}for-others/", **fields)
    assert "Vouched for by the organizer Olu" in text(page)
    assert Game.objects.rated().get().club == club
    assert as_(ann).post(f"{URL}for-others/", fields).status_code == 403
    with pytest.raises(PermissionDenied):
        make.recorded(system, ann, bob, by=organizer, club=make.club("Elsewhere"))


def test_an_organizer_who_names_themselves_second_still_needs_confirming(system, bob, admin):
    game = make.recorded(system, bob, admin, "loss", by=admin, score1=1, score2=9)
    assert (game.status, game.player1, game.result, game.score1) == ("pending", admin, "win", 9)


def test_going_back_and_picking_a_namesake_is_another_game(as_, system, ann):
    client = as_(ann)
    values = form_values(client.get(URL)) | {"result": "win"}
    for sam in (make.guest("Sam"), make.guest("Sam")):
        client.post(URL, values | {"player2": sam.slug})
    assert Game.objects.count() == 2
