import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest

from imports.reading.errors import FileRefused
from tests.support.sheets import only_row, read
from tests.support.workbooks import ods, saved, xlsx

HEADER = ["Date", "Player 1", "Player 2", "Result", "P1 VP", "P2 VP"]
GAME = [date(2025, 3, 4), "Świnia", "Zoë", 0.5, 9, 9]


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_the_sheet_of_games_is_found_and_its_cells_keep_their_meaning(workbook):
    data = workbook(
        Ratings=[["Name", "Elo"], ["Zoë", 1500]], Games=[["Season 1"], [""], HEADER, GAME]
    )
    row = only_row(data)
    assert (row.line, row.day, row.player1, row.outcome) == (4, GAME[0], "Świnia", (0.5, 9, 9))


def test_a_time_of_day_is_kept():
    moment = datetime(2025, 3, 4, 19, 30)  # noqa: DTZ001
    assert only_row(xlsx(Games=[HEADER, [moment, *GAME[1:]]])).moment.hour == 19


def test_a_result_that_excel_turned_into_a_date_is_a_bad_row():
    [bad] = read(xlsx(Games=[HEADER, [*GAME[:3], date(2025, 1, 2)]])).bad_rows
    assert "neither a result" in bad.cause


def test_of_several_sheets_of_games_one_must_be_chosen():
    data = xlsx(Spring=[HEADER, GAME], Autumn=[HEADER, GAME, GAME])
    with pytest.raises(FileRefused, match='"Spring", "Autumn"'):
        read(data)
    assert len(read(data, sheet="Autumn").rows) == 2
    with pytest.raises(FileRefused, match='no sheet "Winter"'):
        read(data, sheet="Winter")


def test_one_that_unpacks_to_far_more_than_its_size_is_refused():
    with zipfile.ZipFile(
        file := io.BytesIO(xlsx(Games=[HEADER])), "a", zipfile.ZIP_DEFLATED
    ) as book:
        book.writestr("xl/padding.xml", b" " * 30_000_000)
    with pytest.raises(FileRefused, match="unpacks to 28 MB"):
        read(file.getvalue())


def test_a_cell_in_the_far_corner_is_refused_and_does_not_take_the_process_down():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    with pytest.raises(FileRefused, match="far apart"):
        read(saved(book))
