"""Two real events with byes and drops, entered through the services."""

import csv
from itertools import groupby

import pytest

from events.table_result import PlayedResult
from tests.support.programs import reference_file

RESULTS = {"1-0": ("win", "loss"), "0-1": ("loss", "win"), "1/2-1/2": ("draw", "draw")}


def rows(name):
    return list(csv.DictReader(reference_file(f"events/{name}.csv").read_text().splitlines()))


@pytest.mark.parametrize("name", ["swiss9", pytest.param("swiss72", marks=pytest.mark.slow)])
def test_standings_match(client, hall, name):
    rounds = [list(games) for _, games in groupby(rows(name), key=lambda game: game["round"])]
    playing = {game[seat] for game in rounds[0] for seat in ("player1", "player2")} - {"BYE"}
    hall = hall(sorted(playing), planned_rounds=len(rounds), tiebreakers=["sos", "extended_sos"])
    for games in rounds:
        pairs = [(g["player1"], None if g["player2"] == "BYE" else g["player2"]) for g in games]
        present = {name for pair in pairs for name in pair}
        hall.drop(*playing - present)
        playing &= present
        hall.pair(*sorted(pairs, key=lambda pair: pair[1] is not None))
        for game in games:
            table = hall.table(game["player1"])
            if table.entry2:
                result = RESULTS[game["result"]][str(table.entry1) != game["player1"]]
                hall.enter(game["player1"], PlayedResult(result=result))
    hall.finish()

    assert_published_standings(client, "open", name)


def assert_published_standings(client, slug, name):
    ours = client.get(f"/api/v1/events/{slug}/standings?limit=500").json()["items"]
    published = rows(f"{name}.standings")
    assert [(row["rank"], row["player"]["name"], row["points"]) for row in ours] == [
        (int(row["rank"]), row["player"], int(row["points"])) for row in published
    ]
    for figure in ("sos", "extended_sos"):
        theirs = [float(row[figure]) for row in published]
        assert [row[figure] for row in ours] == pytest.approx(theirs, abs=0.001)
