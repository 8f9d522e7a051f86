from tests.support import make
from tests.support.background import sweep
from tests.support.oracle import ratings
from tests.support.pages import press, submit, text

URL = "/manage/people/ann/suspend/"


def test_suspending_signs_them_out_and_can_void_their_games(as_, system, ann, bob, cat, admin):
    make.played(system, ann, bob)
    make.played(system, cat, bob)
    make.recorded(system, ann, cat)
    client = as_(ann)
    assert "2 games voided" in text(submit(as_(admin), URL, void_games="on"))
    sweep()
    assert ratings(system) == {"Cat": 1516, "Bob": 1484}
    assert client.get("/games/record/").status_code == 302
    refused = submit(client, "/accounts/login/", login=ann.user.email, password=make.PASSWORD)
    assert "suspended" in text(refused)


def test_games_stay_unless_asked_and_an_account_can_be_reinstated(as_, system, ann, bob, admin):
    game, client = make.played(system, ann, bob), as_(admin)
    press(client, submit(client, URL), "Reinstate")
    assert make.fresh(game).is_rated
    assert as_(ann).get("/games/record/").status_code == 200


def test_an_admin_cannot_suspend_themselves(as_, admin):
    assert "your own account" in text(submit(as_(admin), "/manage/people/ada/suspend/"))


def test_an_admin_deletes_an_account_only_once_it_is_suspended(as_, ann, admin):
    client = as_(admin)
    assert client.post("/manage/people/ann/turn-down/").status_code == 404
    assert "is deleted" in text(press(client, submit(client, URL), "Delete for good"))
