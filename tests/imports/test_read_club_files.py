"""The habits of real clubs' files. Each kind is read rightly, or asked about."""

from datetime import date, time
from io import BytesIO

import openpyxl
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from odf.opendocument import load
from odf.table import TableCell

from imports.reading.errors import BadRow, FileRefused, by_cause
from imports.reading.text import decode
from tests.imports.test_read_sheet import HEADER, only_row, read
from tests.support.workbooks import ods, saved, xlsx


def sheet_of(header, *rows, **options):
    """Every row is on one day."""
    lines = [f"date,{header}", *(f"2025-03-04,{row}" for row in rows)]
    return read("\n".join(lines), **options)


def unrated(sheet):
    assert sheet.bad_rows == []
    return {kind.value[0]: lines for kind, lines in sheet.unrated.items()}


def results(sheet):
    assert sheet.bad_rows == []
    return [row.outcome.result for row in sheet.rows]


@pytest.mark.parametrize(
    "row",
    [
        *(f"Ann,{bye},1-0" for bye in ("- BYE -", "Bye (full point)", "[bye]", "Full point bye")),
        *(f"Ann,{bye},W" for bye in ("BYE 2", "Freilos", "Wolny los", "not paired", "No opponent")),
        *("Ann,,1-0", "Ann,,", "Ann,---,1", "Ann,,bye", ",Ann,0-1", "Ann,,20-0", "bye,Ann,L"),
    ],
)
def test_a_bye_however_worded_is_an_events_win_and_no_game(row):
    sheet = sheet_of("p1,p2,result,event,round", f"{row},Open,1")
    assert (sheet.rows, unrated(sheet)) == ([], {"bye": [2]})
    assert [bye.player1 for bye in sheet.byes] == ["Ann"]


@pytest.mark.parametrize("row", ["Ann,BYE,0-1", "Ann,,½", "BYE,BYE,"])
def test_a_bye_that_is_no_win_gives_an_event_nothing(row):
    sheet = sheet_of("p1,p2,result,event,round", f"{row},Open,1")
    assert (sheet.rows, sheet.byes, unrated(sheet)) == ([], [], {"bye": [2]})


@pytest.mark.parametrize("name", ["Erik Bye", '"Bye, Erik"', "Byers", "Wo", "Forfeiter"])
def test_a_player_may_be_called_something_like_it(name):
    assert results(sheet_of("p1,p2,winner", f"Ann,{name},{name}")) == [0]


@pytest.mark.parametrize(
    "row", ["Ann,,0-1,,,", "Ann,,,14,6,", "Ann,,W,,,Orcs", "Ann,?,W,,,", ",,W,,,"]
)
def test_an_empty_name_that_played_is_missing_and_no_bye(row):
    [bad] = sheet_of("round,p1,p2,result,score1,score2,army2", f"1,{row}").bad_rows
    assert "name is missing" in bad.cause


@pytest.mark.parametrize(
    ("header", "cells", "kind", "result"),
    [
        *(("result", cell, "walkover", 1) for cell in ("+/-", "+ - -", "+:-", "1-0 ff", "1F-0F")),
        *(("result", cell, "walkover", 0) for cell in ("-/+", "0-1 (forfeit)", "Loss by default")),
        *(
            ("result", cell, "walkover", None)
            for cell in ("w/o", "W.O.", "Bob no-show", "kampflos")
        ),
        *(("result", cell, "double loss", 0.5) for cell in ("-/-", "0F-0F", "Double loss")),
        ("result", "Cancelled", "game that was called off", None),
        ("winner", "Bob (walkover)", "walkover", 0),
        ("winner,score", "Ann,W/O", "walkover", 1),
        ("result1,result2", "-,+", "walkover", 0),
        ("result1,result2", "L,Loss", "double loss", 0.5),
        ("result,How it ended", "1-0,Walkover", "walkover", 1),
        ("result,Notes", "1-0,Bob did not show", "walkover", 1),
        ("result,Notes", "0-1,Won by forfeit", "walkover", 0),
        ("result,Forfeit?", "1-0,x", "walkover", 1),
    ],
)
def test_a_game_that_was_not_played_is_never_rated(header, cells, kind, result):
    sheet = sheet_of(f"event,round,p1,p2,{header}", f"Open,1,Ann,Bob,{cells}")
    assert (sheet.rows, unrated(sheet)) == ([], {kind: [2]})
    assert [row.outcome.result for row in sheet.forfeits] == ([] if result is None else [result])


@pytest.mark.parametrize("cells", ["Time forfeit,", "Normal,no", "Resigned,0", "default map,-"])
def test_other_remarks_leave_a_game_as_played(cells):
    sheet = sheet_of("p1,p2,result,Termination,Walkover", f"Ann,Bob,1-0,{cells}")
    assert (results(sheet), sheet.notes) == ([1], [])


def test_a_german_column_of_places_marks_no_walkovers():
    assert results(sheet_of("p1,p2,result,Wo", "Ann,Bob,1-0,Vereinsheim")) == [1]


def test_a_code_fence_around_pasted_rows_is_no_row():
    assert only_row(f"```csv\n{HEADER}2025-03-04,A,B,W\n```").player1 == "A"


def test_a_remark_that_may_mean_a_walkover_is_pointed_out():
    sheet = sheet_of("p1,p2,result,Notes", "Ann,Bob,1-0,Bob nearly forfeited")
    assert results(sheet) == [1]
    assert "taken as played (line 2)" in sheet.notes[0]


@pytest.mark.parametrize(
    ("header", "others", "nil", "meaning"),
    [
        ("result1,result2", ["2,0", "1,1"], "0,0", "double loss"),
        ("result1,result2", ["0,2"], "0,0", "double loss"),
        ("result1,result2", ["3,0", "1,1"], "0,0", "double loss"),
        ("result1,result2", ["1,0", "0,1"], "0,0", "asked"),
        ("result1,result2", ["1,-1"], "0,0", "draw"),
        ("result1,result2", ["14,6", "3,9"], "0,0", "draw"),
        ("result", ["1-0", "½-½"], "0-0", "double loss"),
        ("result", ["1-0", "0-1"], "0-0", "asked"),
        ("result", ["1-0", "3-1"], "0-0", "draw"),
        ("score1,score2", ["1,0", "½,½"], "0,0", "double loss"),
        ("score1,score2", ["20,0", "10,10", "7,13", "12,8"], "0,0", "double loss"),
        ("score1,score2", ["1,0", "2,2", "3,1", "0,1"], "0,0", "draw"),
        ("score1,score2", [], "0,0", "draw"),
    ],
)
def test_what_nil_all_means_depends_on_the_other_rows(header, others, nil, meaning):
    sheet = sheet_of(f"p1,p2,{header}", *(f"Ann,Bob,{cells}" for cells in [nil, *others]))
    found = {
        "draw": [row.outcome.result for row in sheet.rows if row.line == 2] == [0.5],
        "double loss": [kind.value[0] for kind in sheet.unrated] == ["double loss"],
        "asked": any("a draw or a double loss" in bad.cause for bad in sheet.bad_rows),
    }
    assert [name for name, applies in found.items() if applies] == [meaning]


def test_any_mark_in_a_draw_column_is_a_draw_unless_it_says_no():
    marks = ["stalemate", "✓", "remis", "1", "", "no", "FALSE", "0", "-", "nein"]
    sheet = sheet_of("winner,loser,draw", *(f"Ann,Bob,{mark}" for mark in marks))
    assert results(sheet) == [0.5] * 4 + [1] * 6


def test_a_draw_column_that_contradicts_the_result_or_is_always_full_is_asked_about():
    assert "different winners" in sheet_of("p1,p2,result,draw", "A,B,1-0,yes").bad_rows[0].cause
    with pytest.raises(FileRefused, match="would make it a draw"):
        sheet_of("winner,loser,draw", *["Ann,Bob,Main"] * 5)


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


@pytest.mark.parametrize("cell", ["--", "---", "—", "??", "...", "_", "TBD", "N/A"])
def test_a_filler_is_no_army_or_scenario(cell):
    row = only_row(f"{HEADER[:-1]},army1,scenario\n2025-03-04,A,B,W,{cell},{cell}")
    assert (row.army1, row.scenario) == ("", "")


@pytest.mark.parametrize(
    "extra", ["Player 3", "P4", "Partner", "Player 1b", "Opponent 2", "Spieler 3"]
)
def test_doubles_are_not_read_as_singles(extra):
    sheet = sheet_of(f"p1,p2,result,{extra}", "A,B,W,C", "A,B,W,")
    assert [row.line for row in sheet.rows] == [3]
    assert "doubles" in sheet.bad_rows[0].cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("date,winner1,winner2,loser1,loser2\n2025-03-04,A,B,C,D", "doubles"),
        ("#,Name,Elo,1,2,3,Total\n1,Ann,1500,x,1,0,1\n2,Bob,1400,0,x,1,1", "cross-table"),
        ("Rk,Name,1.Rd,2.Rd,3.Rd\n1,Ann,4w1,3b1,2w½", "cross-table"),
        ('[\n  {"date": "2025-03-04", "player1": "A"}\n]', "JSON"),
        ('{"games": []}', "JSON"),
        (f"{HEADER}2025-03-04,A,B,V\n2025-03-04,A,B,D", "a draw or a defeat"),
        (f"{HEADER}25/03/04,A,B,W\n25/03/11,A,B,W\n25/03/18,A,B,W", "first or last"),
    ],
)
def test_other_layouts_are_named(content, cause):
    with pytest.raises(FileRefused, match=cause):
        read(content)


def test_merged_cells_hold_for_all_their_rows_and_a_merged_title_stays_a_title():
    rows = [["Results"], ["Date", "P1", "P2", "Result", "Ranked"]]
    rows += [[date(2025, 3, 4), "A", "B", "W", "no"], ["", "C", "D", "W", ""]]
    excel = openpyxl.load_workbook(BytesIO(xlsx(Games=rows)))
    for cells in ("A1:E1", "A3:A4", "E3:E4"):
        excel.active.merge_cells(cells)
    calc = load(BytesIO(ods(Games=rows)))
    for at in (6, 10):
        calc.getElementsByType(TableCell)[at].setAttribute("numberrowsspanned", 2)
    for book in (excel, calc):
        sheet = read(saved(book), ranked=True)
        assert [(row.day.day, row.ranked) for row in sheet.rows] == [(4, False)] * 2


def test_long_names_of_events_are_shortened_and_stay_apart():
    rows = (f"A,B,W,{'Grand ' * 20}Open {year}" for year in (2024, 2025))
    names = [row.event for row in sheet_of("p1,p2,result,event", *rows).rows]
    assert [(len(name), name[-9:]) for name in names] == [(80, "Open 2024"), (80, "Open 2025")]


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


def test_a_markdown_page_of_several_tables():
    table = "Date | P1 | P2 | Result\n--- | --- | --- | :-:\n2025-03-04 | **Ann** | Bob | 1-0\n"
    sheet = read(f"# Results\n\n{table}\n## April\nA good month, all told.\n\n{table}")
    assert (results(sheet), {row.player1 for row in sheet.rows}) == ([1, 1], {"Ann"})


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


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Datum;Spieler A;Spieler B;Sieger;Armee A;Gewertet", "Ann;Bob;Bob;Elves;ja"),
        ("Date;Joueur;Adversaire;Résultat;Armée;Classée", "Ann;Bob;Défaite;Elves;oui"),
        ("Fecha;Jugador 1;Jugador 2;Resultado;Ejército 1;Rated", "Ann;Bob;Derrota;Elves;sí"),
        ("Data;Bianco;Nero;Risultato;Esercito bianco;Rated", "Ann;Bob;0-1;Elves;si"),
        ("Data;Gracz 1;Gracz 2;Zwycięzca;Armia 1;Rankingowa", "Ann;Bob;Bob;Elves;tak"),
        ("Datum;Wit;Zwart;Uitslag;Leger wit;Rated", "Ann;Bob;verlies;Elves;ja"),
        (
            "event_date;player1_user_id;player2_user_id;player1_game_result;player2_game_result;"
            "player1_faction;rated",
            "Ann;Bob;0;2;Elves;1",
        ),
        (
            "date;player1_id;player1_name;player2_id;player2_name;winner_id;result;army1;rated",
            "7;Ann;8;Bob;8;0-1;Elves;1",
        ),
    ],
)
def test_headers_in_other_languages_and_from_tournament_sites(header, cells):
    row = only_row(f"{header}\n2025-03-04;{cells}")
    assert (row.player1, row.player2, row.outcome.result) == ("Ann", "Bob", 0)
    assert (row.army1, row.ranked) == ("Elves", True)


def test_repeated_causes_are_grouped():
    rows = [BadRow(line, "it has no result") for line in range(213, 425)]
    rows += [BadRow(line, f'"x{line}" is not a date') for line in range(500, 506)]
    rows += [BadRow(line, f'"{line}" cannot play against themselves') for line in (600, 601)]
    results, dates, *others = by_cause(rows)
    assert results.startswith("212 rows have no result: lines 213, 214, ")
    assert results.endswith(", 232, …")
    assert dates.startswith('6 rows are like the first of them, where "x500" is not a date: lines')
    assert others == [str(row) for row in rows[-2:]]


NAMES = ["Muñoz", "Zoë O’Neil", "Björn", "François", "Þór", "Straße", "Ángel", "Ann", "½", "—"]


@seed(14)
@settings(max_examples=300, deadline=None, database=None)
@given(
    st.lists(st.lists(st.sampled_from(NAMES), min_size=3, max_size=3), min_size=1, max_size=30),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t|"),
)
def test_the_usual_encodings_come_back_as_they_were_written(rows, encoding, delimiter):
    text = HEADER + "".join(delimiter.join(["2025-03-04", *row]) + "\r\n" for row in rows)
    assert decode(text.encode(encoding))[0] == text
