import csv

import pytest
from django.core.exceptions import ValidationError

from events.models import Award
from events.services.awards import adjust_points, give_award
from tests.support.pages import press, submit_with, text


def podium():
    return [f"{award.entry} {award}" for award in Award.objects.all()]


@pytest.fixture
def played(hall):
    """A casual event that ends A, B, C, D."""
    hall = hall()
    for _ in range(3):
        hall.play()
    return hall


def test_the_podium_and_named_awards_show_on_profiles_once_it_is_finished(
    played, client, as_, organizer
):
    manager, url = as_(organizer), f"{played.url}run/awards/"
    given = {"award-title": "Best painted", "award-entry": played.entry("D").pk}
    page = submit_with(manager, url, "give", **given)
    assert "Best painted" not in text(client.get("/players/d/")) + text(client.get(played.url))
    press(manager, page, "Finish the event")
    assert podium() == ["A First place", "B Second place", "C Third place", "D Best painted"]
    profile = client.get("/players/d/")
    assert text(profile, ".trophies") == "Best painted · Open"
    assert "4 of 4" in text(profile, ".event-history")
    assert "Past Open" in text(client.get("/events/"))


def test_a_drop_after_the_last_round_changes_no_place_or_tiebreaker(played):
    before = played.lines()
    played.drop("B")
    played.finish()
    assert list(played.lines().items()) == list(before.items())
    assert "B Second place" in podium()


def test_bonus_points_count_in_the_final_standings_only(played, client, as_, organizer):
    penalty = {"adjustment-entry": played.entry("A").pk, "adjustment-points": -4}
    penalty["adjustment-reason"] = "Illegal list"
    submit_with(as_(organizer), f"{played.url}run/awards/", "adjust", **penalty)
    assert played.places()["A"] == (1, 9)
    played.finish()
    assert played.places()["A"] == (2, 5)
    assert "A -4: Illegal list" in text(client.get(f"{played.url}standings/"))
    press(as_(organizer), as_(organizer).get(f"{played.url}run/awards/"), "Remove")
    assert podium()[0] == "A First place"


def test_a_correction_after_the_end_moves_the_podium(played):
    played.finish()
    round = next(n for n in (1, 2, 3) if played.entry("B") in played.table("A", n).entries)
    played.score("B", round=round)
    assert podium()[:2] == ["B First place", "A Second place"]
    with pytest.raises(ValidationError, match="needs every result"):
        played.enter("A", None)


def test_level_players_share_a_step_of_the_podium(hall):
    hall = hall()
    hall.play("AB", "CD")
    hall.finish()
    assert podium() == ["A First place", "C First place", "B Third place", "D Third place"]


def test_finishing_says_what_stands_in_its_way_and_can_be_reversed(hall, as_, organizer):
    hall = hall("AB")
    for step, obstacle in [
        (hall.pair, "No round has been"),
        (lambda: hall.score("A"), "No result yet"),
    ]:
        with pytest.raises(ValidationError, match=obstacle):
            hall.finish()
        step()
    hall.finish()
    with pytest.raises(ValidationError, match="is finished"):
        hall.draft()
    press(as_(organizer), as_(organizer).get(f"{hall.url}run/"), "Reopen")
    assert podium() == []
    hall.draft()
    with pytest.raises(ValidationError, match="still a draft"):
        hall.finish()


def test_standings_export_with_names_as_text(hall, client):
    hall = hall(["=1+1", "Świnia"], ranked=True)
    hall.play()
    content = client.get(f"{hall.url}standings.csv").getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    assert [",".join(row) for row in csv.reader(content.decode("utf-8-sig").splitlines())] == [
        "rank,player,army,points,wins,draws,losses,vp_difference,vp_for,sos,extended_sos,"
        "rating,rating_change,performance",
        "1,'=1+1,,3,1,0,0,4,10,0,3,1500,16,2300",
        "2,Świnia,,0,0,0,1,-4,6,3,0,1500,-16,700",
    ]


def test_the_same_penalty_twice_is_queried_and_a_non_player_keeps_an_award(
    played, client, organizer
):
    penalty = {"entry": played.entry("A"), "points": -1, "reason": "Late", "actor": organizer}
    adjust_points(**penalty)
    with pytest.raises(ValidationError, match="already have that"):
        adjust_points(**penalty)
    played.add("Painter")
    give_award(entry=played.entry("Painter"), title="Best painted", actor=organizer)
    played.finish()
    assert "Best painted" in text(client.get("/players/painter/"), ".trophies")
