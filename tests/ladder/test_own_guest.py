"""The guest whom a player adds while recording a casual game."""

from players.models import Player
from tests.support import make
from tests.support.pages import soup, submit, text


def test_a_typo_is_put_right_by_the_player_until_someone_else_has_played_them(
    as_, system, ann, bob
):
    guest = make.guest("Guss")
    game, client = make.recorded(system, ann, guest, ranked=False), as_(ann)
    page = soup(client.get(game.get_absolute_url()))
    url = page.find("a", string="Correct the guest's name")["href"]
    assert as_(bob).get(url).status_code == 403
    submit(client, url, name="Gus")
    assert Player.objects.guests().get().name == "Gus"
    make.recorded(system, bob, guest, ranked=False)
    assert client.post(url, {"name": "Goose"}).status_code == 403


def test_record_offers_a_new_guest_only_if_there_is_none_of_that_name(as_, system, ann):
    make.guest("Gus Hale")
    for typed, is_offered in (("Gus", True), ("gus hale", False)):
        page = submit(as_(ann), "/games/record/", player2_search=typed, refresh="1")
        assert "Gus Hale" in text(page, "#player2-options")
        assert bool(soup(page).select("[value='+guest']")) == is_offered
