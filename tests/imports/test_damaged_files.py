"""Whatever has happened to a file, the reader gives results or a refusal in words."""

import re
from contextlib import suppress
from datetime import date
from random import Random

import pytest
from django.db import transaction
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from imports.models import Import
from imports.plan.choices import ImportChoices
from imports.reading.errors import FileRefused
from imports.services.importing import import_sheet
from tests.support.sheets import read
from tests.support.workbooks import ods, xlsx

SAMPLES = [
    "date,player1,player2,result,score1,score2,army1,army2,points,event,round,ranked\n"
    '2025-03-04,Zoë,"Oakes, Ann",1-0,14,6,Orcs,Elves,700,Open,1,yes\n'
    "2025-03-04,Bob,BYE,1-0,,,,,,Open,1,\n2025-03-05T10:00+01:00,Bob,Zoë,½-½,9,9,,,,Open,Final,no\n",
    "Results\r\nDatum;Winner;Loser;Winner VP;Loser VP;Date\r\nx;Ann;Bob;12;3;14.03.2025\r\n",
    "14 Mar 2025\tAnn\tBob\t3\t1\n15 Mar 2025\tBob\tAnn\t0\t0\n",
    "date,player1,player2,result,notes,status,player1_key,player2_key,played_at\n"
    "2025-03-04,Ann,Ann,win,'=1,counted,ann,ann-2,2025-03-04T23:59:00.000001+00:00\n",
]
SHRAPNEL = [
    *(bytes([byte]) for byte in b'\x00\xff\n\r",;\t-:.0192'),
    *(text.encode() for text in ("9" * 30, "1e99", "nan", "0001-01-01", "9999-12-31T23:59-23:00")),
    *(text.encode() for text in ("²", "٣", "\u2028", "BYE", "date", "winner", "+99:99", "x" * 99)),
]
CUTS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from([b"", *SHRAPNEL]) | st.binary()),
    max_size=5,
)


def damaged(data, cuts):
    for where, length, inserted in cuts:
        at = int(where * len(data))
        data = data[:at] + inserted + data[at + length :]
    return data


def read_or_refuse(data):
    try:
        sheet = read(data)
    except FileRefused as refusal:
        message = str(refusal)
    else:
        assert all(row.outcome.result in (0, 0.5, 1) and row.player1 for row in sheet.rows)
        assert all(bad.line > 0 and bad.cause for bad in sheet.bad_rows)
        lines = [row.line for row in (*sheet.rows, *sheet.byes, *sheet.bad_rows)]
        assert len(lines) == len(set(lines))
        return sheet
    assert message[0].isupper()
    assert message.endswith(".")
    return None


@seed(6)
@settings(max_examples=1500, deadline=None, database=None)
@given(st.sampled_from(SAMPLES), st.sampled_from(["utf-8", "utf-8", "cp1252", "utf-16"]), CUTS)
def test_damage_to_some_lines_changes_no_other_lines_game(sample, encoding, cuts):
    data = damaged(sample.encode(encoding), cuts)
    sheet, whole = read_or_refuse(data), read(sample.encode())
    lines, were = re.split("\r\n|\r|\n", data.decode(encoding, "replace")), sample.splitlines()
    top = whole.rows[0].line - whole.has_header
    if sheet and lines[:top] == were[:top]:
        meant = {were[row.line - 1]: (row.day, row.outcome) for row in whole.rows}
        intact = [row for row in sheet.rows if lines[row.line - 1] in meant]
        assert [(row.day, row.outcome) for row in intact] == [
            meant[lines[row.line - 1]] for row in intact
        ]
        read_or_named = {row.line for row in (*sheet.rows, *sheet.bad_rows)}
        is_quoted = '"' in data.decode(encoding, "replace").replace('"Oakes, Ann"', "")
        lost = {n for n, line in enumerate(lines, 1) if line in meant} - read_or_named
        assert is_quoted or not lost


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_workbooks(workbook):
    data, random = (
        workbook(Games=[["date", "p1", "p2", "result"], [date(2025, 3, 4), "A", "B", 1]]),
        Random(6),
    )
    files = [damaged(data, [(random.random(), 1, random.randbytes(1))]) for _ in range(12)]
    sheets = [read_or_refuse(file) for file in [*files, data[:-40]]]
    assert None in sheets
    assert all(len(sheet.rows) == 1 for sheet in sheets if sheet)


def test_what_is_read_can_be_stored(system):
    random, stored = Random(6), 0
    for _ in range(60):
        cuts = [(random.random(), random.randrange(4), random.choice(SHRAPNEL)) for _ in "12"]
        if sheet := read_or_refuse(damaged(random.choice(SAMPLES).encode(), cuts)):
            with suppress(FileRefused), transaction.atomic():
                choices = ImportChoices(system=system, skip_invalid=True)
                stored += len(import_sheet(sheet, choices, Import(label="damaged")).games)
                transaction.set_rollback(True)
    assert stored > 10


@pytest.mark.parametrize("cells", [1001, 600_000])
def test_a_very_wide_line_is_refused_by_its_number(cells):
    with pytest.raises(FileRefused, match="Line 2 has more than 1,000 cells"):
        read("date,winner,loser\n" + "x," * cells)


def test_a_spreadsheets_empty_cells_to_the_right_do_not_count():
    padding = "," * 16_000
    assert len(read(f"date,winner,loser{padding}\n2025-03-04,Ann,Bob{padding}").rows) == 1
