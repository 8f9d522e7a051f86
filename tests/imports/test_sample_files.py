"""The same eight games, in the files that clubs really keep."""

import csv
from datetime import date

import pytest
from django.core.management import CommandError

from tests.imports.test_reference_data import by_player, imported
from tests.support.programs import SAMPLES
from tests.support.workbooks import ods, xlsx

pytestmark = [pytest.mark.django_db, pytest.mark.quick]
EXPECTED = by_player(
    (SAMPLES / "spreadsheets/expected_ratings.csv").read_text("utf-8").splitlines()
)


@pytest.mark.parametrize(
    "name",
    [
        "clean.csv",
        "same_chess_style_us_dates.csv",
        "same_excel_europe.csv",
        "same_result_per_side.csv",
        "same_title_and_blanks.csv",
        "same_winner_column_newest_first.txt",
    ],
)
def test_the_same_games_saved_differently_give_the_same_ratings(name):
    assert imported(SAMPLES / "spreadsheets" / name) == EXPECTED


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("refuse_day_or_month.csv", "day first or month first"),
        ("refuse_result_scale.csv", "0, 1 and 2"),
        ("refuse_bad_rows.csv", "(?s)line 3.*line 4.*line 5.*line 6"),
    ],
)
def test_files_that_must_be_refused(name, cause):
    with pytest.raises(CommandError, match=cause):
        imported(SAMPLES / "spreadsheets" / name)


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_the_same_games_in_a_workbook_with_real_date_cells(tmp_path, workbook):
    header, *games = csv.reader(
        (SAMPLES / "spreadsheets/clean.csv").read_text("utf-8").splitlines()
    )
    rows = [[date.fromisoformat(day), one, two, int(a), int(b)] for day, one, two, a, b in games]
    (path := tmp_path / "games").write_bytes(workbook(Games=[header, *rows]))
    assert imported(path) == EXPECTED
