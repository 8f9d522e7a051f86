"""Every question of the preview, answered and followed through to a finished import."""

from datetime import date

import pytest

from games.models import Game
from players.models import Player
from tests.support import make
from tests.support.pages import text
from tests.support.workbooks import xlsx

HEADER = "date,player1,player2,result\n"
ROW = ["2025-03-04", "Ann", "Bob", "W"]
GAME = ("2025-03-04", "Ann", "Bob", "win")


def stored():
    games = Game.objects.order_by("played_at", "id")
    return [(str(it.played_on), str(it.player1), str(it.player2), it.result) for it in games]


@pytest.mark.parametrize(
    ("content", "question", "answer", "games"),
    [
        (f"{HEADER},Ann,Bob,W", "it has no date", {"undated": "2025-03-04"}, [GAME]),
        ("p1,p2,result\nAnn,Bob,W", "no date column", {"undated": "2025-03-04"}, [GAME]),
        (f"{HEADER}03/04/2025,Ann,Bob,W", "day first or month", {"date_order": "mdy"}, [GAME]),
        (
            "date,Black,White,result\n2025-03-04,Ann,Bob,1-0",
            "a win for either",
            {"column1": "player1", "column2": "player2"},
            [GAME],
        ),
        ("date,p1,p2,score,Sub\n2025-03-04,Ann,Bob,3-1,Bob", "may say otherwise", {}, [GAME]),
        (f"{HEADER}250304,Ann,Bob,W", "first or last", {"date_order": "ymd"}, [GAME]),
        (f"{HEADER}4 Mar,Ann,Bob,W", "no year", {"year": "2025"}, [GAME]),
        (
            "date,Us,Them,result\n2025-03-04,Ann,Bob,W",
            "which columns",
            {"column1": "player1", "column2": "player2"},
            [GAME],
        ),
        (f"time,{HEADER}1:30,2025-03-04,Ann,Bob,W", "how long the game", {}, [GAME]),
        (f"time,{HEADER}1:30,2025-03-04,Ann,Bob,W", "how long the game", {"column0": ""}, [GAME]),
        (
            f"system,{HEADER}a,2025-03-04,Ann,Bob,W\nb,2025-03-04,Ann,Bob,W",
            "mixes game",
            {"column0": ""},
            [GAME] * 2,
        ),
        (
            "date,player,opponent,result\n2025-03-04,Ann,Bob,W\n2025-03-04,Bob,Ann,L\n2025-03-04,Ann,Bob,W",
            "could be two games",
            {"rows": "players"},
            [GAME] * 2,
        ),
        (f"{HEADER}2025-03-04,Ann,unknown,W", "a different person", {"unknown": "Bob"}, [GAME]),
        (
            f"{HEADER}2025-03-04,Ann,Bob,W\n2025-03-04,A,B,\n2025-03-04,A,B,",
            "2 rows have no result: lines 3, 4",
            {"skip_invalid": "on"},
            [GAME],
        ),
        (
            f"event,round,{HEADER}Cup,1,2025-03-04,Ann,Bob,W",
            "Score the events by",
            {"scoring": ""},
            [GAME],
        ),
        (f"{HEADER}2025-03-04,Ann,Bob,W", "Ranked 1", {"ranked": "False"}, [GAME]),
        ("2025-03-04,Ann,Bob,W", "names the columns", {"has_header": None}, [GAME]),
        (
            f"{HEADER}2025-03-04,Ann,Bob,W,\x81".encode("latin-1").replace(b"result", b"result,x"),
            "name its encoding",
            {"encoding": "cp850"},
            [GAME],
        ),
        (
            xlsx(Spring=[HEADER.split(","), ROW, ROW], Autumn=[HEADER.split(","), ROW]),
            "Several sheets",
            {"sheet": "Autumn"},
            [GAME],
        ),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_an_answer_leads_to_a_finished_import(desk, content, question, answer, games):
    assert question in text(desk.upload(content))
    if "unknown" in answer:
        answer = {desk.field("unknown"): "Bob"}
    desk.send("preview", **answer)
    assert "imported" in text(desk.send("import"), "h2")
    assert stored() == games
    assert Game.objects.first().ranked == (answer.get("ranked") != "False")


def test_changing_another_column_keeps_running_totals_out(desk):
    rows = ["A,B,W,3,0", "A,C,D,4,1", "B,C,W,3,1", "A,B,L,4,6", "C,A,W,4,4"]
    desk.upload(
        "\n".join(
            [
                "x,date,p1,p2,result,p1 pts,p2 pts",
                *(f"Elves,{date(2025, 3, 4)},{row}" for row in rows),
            ]
        )
    )
    desk.send("preview", column0="army1")
    desk.send("import")
    assert set(Game.objects.values_list("army1__name", "score1")) == {("Elves", None)}


def test_of_two_near_spellings_only_one_is_asked_about_the_other(desk):
    page = desk.upload(f"{HEADER}2025-03-04,Jon Smith,Bob,W\n2025-03-05,John Smith,Bob,L")
    assert ("Is it John Smith?" in text(page), "Is it Jon Smith?" in text(page)) == (True, False)


@pytest.mark.parametrize(
    ("answers", "meant"),
    [
        ({"Jon": "John", "John": "Jon", "Johnny": "Jon"}, "John"),
        ({"Jon": "John", "John": "Johnny", "Johnny": "Jonathan"}, "Jonathan"),
        ({"Jon": "john", "Johnny": "Jon"}, "John"),
    ],
    ids=["a circle", "a chain", "a chain to a new name"],
)
def test_spellings_that_name_each_other_are_one_player(desk, answers, meant):
    make.guest("Jonathan")
    desk.upload(
        HEADER + "\n".join(f"2025-03-04,{name},Bob,W" for name in ("John", "Jon", "Johnny"))
    )
    desk.send("preview", **{desk.field(name): answer for name, answer in answers.items()})
    desk.send("import")
    assert [game[1] for game in stored()] == [meant] * 3
    assert {player.name for player in Player.objects.guests()} == {"Bob", "Jonathan", meant}


def test_a_games_two_rows_are_one_once_their_spellings_are(desk):
    rows = ["Max Reed,Nia,L", "Nia,Max Read,W", "Max Reed,Oz,W", "Oz,Max Reed,L"]
    desk.upload("date,player,opponent,result\n" + "\n".join(f"2025-03-04,{row}" for row in rows))
    assert "from one side only (lines 2, 3)" in text(desk.send("preview", rows="players"))
    assert "one side only" not in text(desk.send("preview", **{desk.field("Max Read"): "Max Reed"}))
    desk.send("import")
    assert [game[1:] for game in stored()] == [
        ("Max Reed", "Nia", "loss"),
        ("Max Reed", "Oz", "win"),
    ]


def test_the_rarer_spelling_is_the_one_asked_about(desk):
    names = ["Kate Bell (sub)", "Kate Bell", "Kate Bell"]
    page = desk.upload(HEADER + "\n".join(f"2025-03-04,{name},Bob,W" for name in names))
    assert ("Is it Kate Bell?" in text(page), "(sub)?" in text(page)) == (True, False)


def test_a_file_that_was_discarded_in_another_tab_says_so(desk):
    desk.upload(f"{HEADER}2025-03-04,A,B,W")
    desk.client.post(f"{desk.url}discard/")
    assert "has been discarded" in text(desk.client.post(desk.url, {"import": ""}, follow=True))
