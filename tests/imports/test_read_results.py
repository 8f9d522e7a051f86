"""What a row's draw mark, points and winner say about its result."""

import pytest

from imports.reading.errors import FileRefused
from tests.support.sheets import results, sheet_of


def test_any_mark_in_a_draw_column_is_a_draw_unless_it_says_no():
    marks = ["stalemate", "✓", "remis", "1", "", "no", "FALSE", "0", "-", "nein"]
    sheet = sheet_of("winner,loser,draw", *(f"Ann,Bob,{mark}" for mark in marks))
    assert results(sheet) == [0.5] * 4 + [1] * 6


def test_a_draw_column_that_contradicts_the_result_or_is_always_full_is_asked_about():
    assert "different winners" in sheet_of("p1,p2,result,draw", "A,B,1-0,yes").bad_rows[0].cause
    with pytest.raises(FileRefused, match="would make it a draw"):
        sheet_of("winner,loser,draw", *["Ann,Bob,Main"] * 5)


@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
def test_running_totals_after_each_game_are_no_vp(order):
    rows = ["A,B,W,3,0", "A,C,D,4,1", "B,C,W,3,1", "A,B,L,4,6", "C,A,W,4,4"][::order]
    sheet = sheet_of("p1,p2,result,p1 pts,p2 pts", *rows)
    assert {row.outcome.score1 for row in sheet.rows} == {None}
    assert "running totals" in sheet.notes[0]
    mapping = {"score1": "p1 pts", "score2": "p2 pts"}
    assert sheet_of("p1,p2,result,p1 pts,p2 pts", *rows, mapping=mapping).notes == []


@pytest.mark.parametrize(
    ("rows", "outcomes"),
    [
        (["1,0", "0.5,0.5", "½,½"], [(1, None, None), (0.5, None, None), (0.5, None, None)]),
        (["2½,1½", "1,3"], [(1, None, None), (0, 1, 3)]),
    ],
)
def test_half_points_say_who_won_and_are_no_vp(rows, outcomes):
    sheet = sheet_of("p1,p2,score1,score2", *(f"A,B,{row}" for row in rows))
    assert [row.outcome for row in sheet.rows] == outcomes


@pytest.mark.parametrize(
    ("winner", "result"),
    [("Ann", 1), ("oakes", 1), ("A. Oakes", 1), ("Annabel", 0), ("Anna", 0), ("Muller", 0)],
)
def test_a_winner_written_shorter(winner, result):
    assert results(sheet_of("p1,p2,winner", f"Ann Oakes,Annabel Müller,{winner}")) == [result]


@pytest.mark.parametrize(
    ("winner", "cause"), [("Ann", "either player"), ("Ann Li", "neither"), ("Ra", "neither")]
)
def test_a_short_winner_is_never_guessed(winner, cause):
    assert cause in sheet_of("p1,p2,winner", f"Ann Oakes,Ann Rao,{winner}").bad_rows[0].cause
