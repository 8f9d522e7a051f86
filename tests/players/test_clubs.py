import pytest

from players.models import Club, Membership
from players.roles import organizes
from tests.support import make
from tests.support.pages import error_at, press, submit, text

URL = "/clubs/tuesday-club/"


def test_a_new_club_has_no_standing_until_an_admin_approves_it(client, as_, ann, admin):
    assert "once an admin approves" in text(submit(as_(ann), "/start-a-club/", name="Dice & Ale"))
    club = Club.objects.get()
    assert not organizes(ann, club)
    assert client.get(club.get_absolute_url()).status_code == 404
    assert as_(ann).post(f"/clubs/{club.slug}/approve/").status_code == 403
    manager = as_(admin)
    press(manager, manager.get("/"), "Approve")
    assert organizes(ann, club)
    assert "Dice & Ale 1 member" in text(client.get("/clubs/"))


def test_a_club_can_be_turned_down_and_a_name_is_used_once(as_, ann, admin, club):
    assert "already a club" in error_at(
        submit(as_(ann), "/start-a-club/", name="TUESDAY club"), "name"
    )
    submit(as_(ann), "/start-a-club/", name="Spam")
    manager = as_(admin)
    press(manager, manager.get("/"), "Turn down and delete")
    manager.post(f"{URL}turn-down/")
    assert Club.objects.get() == club


def test_a_player_asks_to_join_is_accepted_and_leaves(as_, ann, club, organizer):
    player, manager = as_(ann), as_(organizer)
    assert "1 member" in text(press(player, player.get(URL), "Ask to join"))
    press(manager, manager.get("/"), "Accept")
    assert "2 members" in text(player.get(URL))
    assert "1 member" in text(press(player, player.get(URL), "Leave the club"))


def test_an_organizer_adds_a_guest_who_cannot_be_made_an_organizer(as_, club, organizer):
    manager = as_(organizer)
    submit(manager, f"{URL}members/", player="+guest", player_search="Gus")
    assert "already a member" in error_at(submit(manager, f"{URL}members/", player="gus"), "player")
    refused = manager.post(f"{URL}members/gus/organizer/", follow=True)
    assert "Only someone with an account" in text(refused)


def test_the_last_organizer_must_find_a_successor(as_, ann, club, organizer):
    club.memberships.create(player=ann, role=Membership.Role.MEMBER)
    manager = as_(organizer)
    assert "needs an organizer" in text(press(manager, manager.get(URL), "Leave the club"))
    press(manager, manager.get(f"{URL}members/"), "Make organizer")
    press(manager, manager.get(URL), "Leave the club")
    assert (organizes(ann, club), organizes(organizer, club)) == (True, False)


@pytest.mark.parametrize(
    "action",
    ["edit", "members", "members/ann/organizer", "members/ann/member", "members/olu/remove"],
)
def test_only_its_own_organizers_manage_a_club(as_, ann, club, organizer, action):
    club.memberships.create(player=ann, role=Membership.Role.APPLICANT)
    make.club("Elsewhere").memberships.create(player=ann, role=Membership.Role.ORGANIZER)
    assert as_(ann).post(f"{URL}{action}/", {"name": "Mine"}).status_code == 403


def test_the_club_page_has_its_members_board_and_games(as_, system, ann, bob, cat, club, organizer):
    club.memberships.create(player=bob, role=Membership.Role.MEMBER)
    make.played(system, ann, bob, club=club)
    make.played(system, cat, ann)
    page = submit(as_(organizer), f"{URL}edit/", location="The drill hall")
    assert "The drill hall" in text(page)
    assert text(page, ".board tbody :is(.rank, th a, .rating)") == "1 Bob ~1484"
    assert text(page, ".game .chip a") == "Ann Bob"
    assert text(page, ".rows li") == "Olu Organizer Bob ~1484"


def test_next_cannot_lead_off_the_site(as_, ann, club):
    reply = as_(ann).post(f"{URL}members/ann/remove/", {"next": "//example.org/"})
    assert reply.url == URL


def test_those_who_have_played_at_a_club_join_its_board_in_one_step(
    as_, system, ann, bob, cat, club, organizer
):
    make.played(system, ann, bob, club=club)
    make.played(system, bob, cat)
    manager = as_(organizer)
    assert "Add those who have played here" in text(manager.get(URL))
    assert text(manager.get(URL), f'.empty a[href="{URL}regulars/"]').startswith("Add those")
    assert text(manager.get(f"{URL}regulars/"), "fieldset label") == "Ann Bob"
    refused = manager.post(f"{URL}regulars/", {"players": [ann.pk, cat.pk]})
    assert "This list has changed" in text(refused)
    page = manager.post(f"{URL}regulars/", {"players": [ann.pk]}, follow=True)
    assert text(page, ".board th > a") == "Ann"
    assert text(manager.get(f"{URL}regulars/"), "fieldset label") == "Bob"
