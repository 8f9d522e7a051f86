import json

import pytest

from tests.support.site import Site

pytestmark = pytest.mark.standalone


def test_it_plays_a_repeatable_event_and_leaves_the_real_database_alone(tmp_path):
    site, options = Site(tmp_path), ["--players", "7", "--rounds", "7", "--seed", "4", "--json"]
    first, second = (
        json.loads(site.run("simulate_event", *options).stdout)["rounds"] for _ in "12"
    )
    tables = [table for round in first for table in round["tables"]]
    assert len({frozenset((table["player1"], table["player2"])) for table in tables}) == 21
    assert len({round["bye"] for round in first}) == 7
    assert {table["result"] for table in tables} == {1, 0.5, 0}
    assert all(round["pairing_seconds"] > 0 for round in first)
    assert tables == [table for round in second for table in round["tables"]]
    assert not (tmp_path / "data" / "escalade.sqlite3").exists()


def test_too_few_players_is_refused(tmp_path):
    assert (
        "from 2 to 1024"
        in Site(tmp_path).run("simulate_event", "--players", "1", check=False).stderr
    )
