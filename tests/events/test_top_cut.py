import pytest
from django.core.exceptions import ValidationError

from events.pairing.bracket import first_seats, tables
from events.services.rounds import publish_round, undo_round
from events.table_result import Forfeit
from tests.events.hall import pairs_of
from tests.support import make
from tests.support.pages import press, soup, text, words

pytestmark = pytest.mark.quick


def places(day):
    return {name: place for name, (place, _points) in day.places().items()}


@pytest.fixture
def cut(hall):
    """After one round, the VP put them in the order A to F."""
    day = hall("ABCDEF", planned_rounds=1, cut_size=4)
    day.pair("AF", "BE", "CD")
    for name, vp in (("A", 20), ("B", 15), ("C", 10)):
        day.score(name, vp, 0)
    return day


@pytest.mark.parametrize("players", range(2, 34))
def test_the_best_seeds_have_the_byes_and_meet_last(players):
    seats = first_seats(range(1, players + 1))
    byes = sorted(one for one, two in tables(seats).values() if two is None)
    assert byes == list(range(1, len(seats) - players + 1))
    while len(seats) > 1:
        seats = [min(key for key in pair if key) for pair in tables(seats).values()]
        assert sorted(seats) == list(range(1, len(seats) + 1))


def test_the_cut_decides_the_top_places_and_swiss_the_rest(client, cut):
    assert cut.play("DA", "BC") == {"AD", "BC"}
    assert cut.play("DB") == {"BD"}
    with pytest.raises(ValidationError, match="Every planned round"):
        cut.pair()
    cut.finish()
    assert cut.places() == {
        "D": (1, 0),
        "B": (2, 3),
        "A": (3, 3),
        "C": (4, 3),
        "E": (5, 0),
        "F": (6, 0),
    }
    bracket = soup(client.get("/events/open/bracket/"))
    assert [words(name) for name in bracket.select(".bracket h2")] == ["Semi-finals", "Final"]
    assert [words(name) for name in bracket.select(".through a")] == ["D", "B", "D"]


def test_after_a_draw_the_higher_seed_goes_through(cut):
    cut.pair()
    cut.score("D", 5, 5)
    cut.score("C")
    assert pairs_of(cut.pair()) == {"AC"}
    cut.score("C", 5, 5)
    assert list(places(cut))[:2] == ["A", "C"]


def test_or_a_decider_is_recorded_first_and_the_game_stays_a_draw(as_, cut, organizer):
    cut.change(cut_draws="decider")
    cut.pair()
    cut.score("D", 5, 5)
    cut.score("C")
    for step in (cut.pair, cut.finish):
        with pytest.raises(ValidationError, match="Record who goes through"):
            step()
    desk = as_(organizer)
    assert "D goes through" in text(press(desk, desk.get("/events/open/run/"), "D"))
    assert cut.table("D").game.result == "draw"
    assert pairs_of(cut.pair()) == {"CD"}


def test_a_drop_lets_in_the_next_before_the_cut_and_gives_a_bye_within_it(cut):
    cut.drop("B")
    assert cut.play("AE", "CD") == {"AE", "CD"}
    cut.drop("A")
    assert pairs_of(cut.pair()) == {"C"}
    cut.finish()
    assert list(places(cut))[:2] == ["C", "A"]


def test_a_double_forfeit_puts_both_out(cut):
    cut.pair()
    cut.enter("A", Forfeit(first=True, second=True))
    cut.score("C")
    assert pairs_of(cut.pair()) == {"C"}


def test_a_correction_changes_who_goes_through_until_the_next_round_is_published(cut, organizer):
    cut.play("AD", "BC")
    draft = cut.draft()
    cut.score("D", round=2)
    with pytest.raises(ValidationError, match="field has changed"):
        publish_round(round=draft, actor=organizer)
    undo_round(round=draft, actor=organizer)
    assert pairs_of(cut.pair()) == {"BD"}
    with pytest.raises(ValidationError, match="Undo the knockout"):
        cut.change(cut_size=8)


def test_a_knockout_alone_is_seeded_by_rating_and_losers_of_a_round_share_a_place(hall, system):
    day = hall("ABCDEF", format="knockout", seeded=True)
    for _game in "12":
        make.played(system, day.players["F"], day.players["A"])
    first = day.play()
    assert "F" in first
    assert "A" not in first
    day.play()
    day.play()
    day.finish()
    assert (sorted(places(day).values()), day.event.planned_rounds) == ([1, 2, 3, 3, 5, 5], 3)


def test_a_round_robin_can_have_a_final(hall):
    day = hall("ABC", format="round_robin", cut_size=2)
    for _round in "123":
        day.play()
    assert day.play("BA") == {"AB"}
    assert places(day) == {"B": 1, "A": 2, "C": 3}


def test_a_win_keeps_its_place_after_a_drop(cut):
    cut.play("DA", "BC")
    cut.drop("D")
    cut.pair()
    cut.finish()
    assert list(places(cut))[:3] == ["B", "D", "A"]


def test_who_went_through_cannot_change_under_a_later_round(as_, cut):
    cut.play("AD", "BC")
    assert "You are out" in text(as_(cut.players["D"]).get("/events/open/me/"))
    cut.pair()
    cut.score("A", 20, 1, round=2)
    with pytest.raises(ValidationError, match="First undo: Final"):
        cut.score("D", round=2)
    cut.score("A", 5, 5)
    with pytest.raises(ValidationError, match="drawn under the present rule"):
        cut.change(cut_draws="decider")
