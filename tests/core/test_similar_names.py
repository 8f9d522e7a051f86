import pytest

from core import similar_names
from core.similar_names import SimilarNames

KNOWN = ["Ann Oakes", "Player 01", "Chris B", "John Smith", "North Korea", "Björn Müller"]


@pytest.mark.parametrize(
    ("name", "like"),
    [
        *((name, ["Ann Oakes"]) for name in ("Oakes, Ann", "Ann Oaks", "A. Oakes", "Ann O", "ann")),
        ("Oakes", ["Ann Oakes"]),
        ("Ann Okaes", ["Ann Oakes"]),
        ("Jon Smyth", ["John Smith"]),
        ("Bjoern Mueller", ["Björn Müller"]),
        ("Ann Oakes", []),
        ("Ann Rao", []),
        ("Player 02", []),
        ("Chris C", []),
        ("South Korea", []),
        ("???", []),
    ],
)
def test_which_names_are_alike(name, like):
    assert SimilarNames(KNOWN).like(name) == like


def test_a_first_name_that_many_share_suggests_nobody():
    assert (
        SimilarNames(f"Sam {last}" for last in ["Oakes", "Rao", "Li", "Ng", "Day"]).like("Sam")
        == []
    )


def test_past_its_limit_it_stops_looking_for_typos_and_still_finds_the_rest(monkeypatch):
    monkeypatch.setattr(similar_names, "MAX_COMPARISONS", 1)
    similar = SimilarNames(KNOWN)
    found = [similar.like(name) for name in ("Ann Oaks", "Ann Oaks", "Oakes, Ann")]
    assert found == [["Ann Oakes"], [], ["Ann Oakes"]]
