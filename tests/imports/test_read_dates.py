"""When a game was played: its date, its time and its round."""

from datetime import date, time

import pytest

from imports.reading.errors import FileRefused
from tests.support.sheets import HEADER, only_row, read, results, sheet_of


@pytest.mark.parametrize(
    "cell", ["19:30", "19:30:00", "7:30 PM", "7.30pm", "19h30", "19.30 Uhr", "0.8125"]
)
def test_a_time_column_gives_the_order(cell):
    sheet = sheet_of("Time,p1,p2,result", f"{cell},A,B,W", "9am,C,D,W")
    assert [(row.line, row.moment.time()) for row in sheet.rows] == [
        (3, time(9)),
        (2, time(19, 30)),
    ]


def test_a_time_column_of_something_else_is_left_out_or_asked_about():
    sheet = sheet_of("Time,p1,p2,result", "90 min,A,B,W", "5+3,C,D,W")
    assert (results(sheet), sheet.unused_headers) == ([1, 1], ["Time"])
    rows = "11:00,A,B,W", "1:30,C,D,W"
    with pytest.raises(FileRefused, match="how long the game took"):
        sheet_of("Time,p1,p2,result", *rows)
    assert sheet_of("Time,p1,p2,result", *rows, mapping={"time": "Time"}).rows[0].line == 3
    assert sheet_of("Time,p1,p2,result", *rows, mapping={"time": ""}).rows[0].line == 2


def test_a_time_column_may_hold_the_day_too():
    assert only_row("Time,p1,p2,result\n2025-03-04 19:30,A,B,W").day == date(2025, 3, 4)


@pytest.mark.parametrize(
    ("rounds", "lines"),
    [
        (["Qualifier 2", "Group A", "1", "Consolation", "Final"], [2, 3, 4, 5, 6]),
        (["Final", "Round of 16", "Round of 64", "2"], [5, 4, 3, 2]),
        (["R16", "R32", "QF", "R64"], [5, 3, 2, 4]),
        (["Finale", "Halbfinale", "Viertelfinale"], [4, 3, 2]),
        (["afternoon", "2.5", "-1", "day 1 game 2"], [2, 3, 4, 5]),
    ],
)
def test_rounds_sort_by_their_names_or_else_by_their_rows(rounds, lines):
    sheet = sheet_of("event,round,p1,p2,result", *(f"Cup,{round},A,B,W" for round in rounds))
    assert (sheet.bad_rows, [row.line for row in sheet.rows]) == ([], lines)
    assert [row.round for row in sheet.rows] == sorted({row.round for row in sheet.rows})


@pytest.mark.parametrize(
    "cell",
    [
        *("2020-10-26_22-24-26", "20201026_222426", "2020-10-26T22-24-26", "20201026222426"),
        *("2020_10_26 22.24.26", "1603776266", "26. Oktober 2020 22:24:26"),
    ],
)
def test_timestamps(cell):
    assert f"{only_row(f'{HEADER}{cell},A,B,W').moment:%F %T}" == "2020-10-26 22:24:26"


@pytest.mark.parametrize(
    "cell", ["4. März 2025", "4 mars 2025", "4 de marzo de 2025", "4 marca 2025", "4 mrt 2025"]
)
def test_months_in_other_languages(cell):
    assert only_row(f"{HEADER}{cell},A,B,W").day == date(2025, 3, 4)


@pytest.mark.parametrize(
    ("cell", "order"),
    [("250304", "ymd"), ("040325", "dmy"), ("030425", "mdy"), ("25-03-04", "ymd")],
)
def test_six_digits_are_a_date_once_their_order_is_given(cell, order):
    with pytest.raises(FileRefused, match="first or last"):
        read(f"{HEADER}{cell},A,B,W")
    assert only_row(f"{HEADER}{cell},A,B,W", date_order=order).day == date(2025, 3, 4)


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (
            ["4 Mar", "March 11th", "18/3", "25.3."],
            ["24-03-04", "24-03-11", "24-03-18", "24-03-25"],
        ),
        (["29 Feb 19:30", "2023-01-01"], ["23-01-01", "24-02-29"]),
        (["5 Nov", "17 Dec", "7 Jan"], ["24-11-05", "24-12-17", "25-01-07"]),
        (["7 Jan", "17 Dec", "5 Nov"], ["24-11-05", "24-12-17", "25-01-07"]),
        (["9 Apr", "4 Mar", "6 May"], ["24-03-04", "24-04-09", "24-05-06"]),
    ],
)
def test_dates_with_no_year_take_the_first_games_and_run_past_new_year(cells, days):
    content = HEADER + "\n".join(f"{cell},A,B,W" for cell in cells)
    with pytest.raises(FileRefused, match="no year"):
        read(content)
    assert [f"{row.day:%y-%m-%d}" for row in read(content, year=2024).rows] == days


def test_new_year_is_not_guessed_in_a_file_that_is_out_of_order():
    cells = ["5 Nov", "7 Jan", "17 Dec", "3 Oct", "4 Nov"]
    with pytest.raises(FileRefused, match="where New Year falls"):
        read(HEADER + "\n".join(f"{cell},A,B,W" for cell in cells), year=2024)
