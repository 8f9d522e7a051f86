"""Files with a row for each player, which look much like files with rematches."""

import pytest

from imports.reading.errors import FileRefused
from tests.support.sheets import results, sheet_of


def test_a_row_for_each_player_is_one_game_with_both_armies_wherever_its_other_side_is():
    rows = ["Ann,Bob,W,Elves", "Ann,Bob,L,Elves", "Bob,Ann,L,Orcs", "Bob,Ann,W,Trolls"]
    sheet = sheet_of("Player,Opponent,Result,Army", *rows)
    assert results(sheet) == [1, 0]
    assert [(row.army1, row.army2) for row in sheet.rows] == [
        ("Elves", "Orcs"),
        ("Elves", "Trolls"),
    ]
    assert "a row for each player" in sheet.notes[0]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Player,Opponent,Result", ["A,B,W", "B,A,L", "A,C,W", "D,A,W"]),
        ("White,Black,Result", ["A,B,1-0", "B,A,0-1", "A,B,½-½", "B,A,½-½"]),
    ],
)
def test_rows_that_could_be_sides_or_rematches_are_asked_about(header, rows):
    with pytest.raises(FileRefused, match="Lines 2 and 3 could be two games"):
        sheet_of(header, *rows)
    assert len(sheet_of(header, *rows, rows="games").rows) == 4
    assert len(sheet_of(header, *rows, rows="players").rows) < 4


def test_each_sides_vp_may_be_on_its_own_row():
    rows = ["Ann,Bob,W,14", "Bob,Ann,L,6", "Cat,Dev,W,9"]
    sheet = sheet_of("Player,Opponent,Result,VP", *rows, rows="players")
    assert [row.outcome for row in sheet.rows] == [(1, 14, 6), (1, None, None)]


def test_a_rematch_with_the_colours_swapped_is_a_second_game():
    assert len(sheet_of("White,Black,Result", "A,B,1-0", "B,A,0-1", "A,C,1-0").rows) == 3


def test_two_sides_that_disagree_are_both_bad_rows():
    sheet = sheet_of("Player,Opponent,Result", "A,B,W", "B,A,W", rows="players")
    assert (sheet.rows, [bad.line for bad in sheet.bad_rows]) == ([], [2, 3])
