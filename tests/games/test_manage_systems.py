import pytest

from games.models import Game, GameSystem
from ratings.models import StaleMark
from tests.events.hall import Hall
from tests.support import make
from tests.support.background import sweep
from tests.support.oracle import ratings
from tests.support.pages import command, error_at, press, submit, text

URL = "/manage/systems/skirmish/"


def test_an_admin_adds_chess_and_it_is_rated(as_, admin, ann, bob):
    submit(as_(admin), "/manage/add-system/", name="Chess", uses_vp=None, uses_points=None, k0=40)
    chess = GameSystem.objects.get(slug="chess")
    assert (chess.uses_vp, chess.k_tiers) == (False, [[0, 40], [30, 24], [100, 16]])
    make.played(chess, ann, bob)
    assert ratings(chess) == {"Ann": 1520, "Bob": 1480}


def test_changing_a_rating_setting_replays_and_changing_back_restores(as_, system, admin, ann, bob):
    make.played(system, ann, bob)
    submit(as_(admin), URL, name="Skirmish II")
    assert not StaleMark.objects.exists()
    submit(as_(admin), URL, start_rating=1000, rating_floor=995, provisional_games=1)
    sweep()
    assert text(as_(ann).get("/systems/skirmish/"), ".board .rating") == "1016 995"
    submit(as_(admin), URL, start_rating=1500, rating_floor=100)
    sweep()
    assert ratings(system) == {"Ann": 1516, "Bob": 1484}


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        ({"vp_min": 30}, "vp_max"),
        ({"rating_floor": 1600}, "start_rating"),
        ({"start_rating": 10**12}, "start_rating"),
        ({"k0": ""}, "k0"),
        ({"k1": 0}, "k1"),
        ({"k1": ""}, "k1"),
        ({"from2": 30}, "from2"),
        ({"k3": 8}, "from3"),
        ({"name": " chess "}, "name"),
    ],
)
def test_settings_that_make_no_sense_are_refused(as_, system, admin, bad, field):
    GameSystem.objects.create(name="Chess", slug="chess")
    before = list(GameSystem.objects.values())
    assert error_at(submit(as_(admin), URL, **bad), field)
    assert list(GameSystem.objects.values()) == before


def test_a_pasted_list_adds_only_new_names(as_, system, admin):
    page = submit(as_(admin), f"{URL}armies/", names="elves\r\n\r\n Dwarves \r\nDWARVES")
    assert "1 name added" in text(page)
    assert [army.name for army in system.armies.all()] == ["Dwarves", "Elves", "Orcs"]


def test_an_army_is_renamed_but_not_to_anothers_name(as_, system, admin):
    url = f"{URL}armies/{system.armies.get(name='Elves').pk}/"
    assert "already on the list" in error_at(submit(as_(admin), url, name="orcs"), "name")
    submit(as_(admin), url, name="High Elves", side="good", aliases="Noldor\nEldar")
    assert system.armies.get(name="High Elves", side="good").aliases == ["Noldor", "Eldar"]


def test_what_has_been_played_is_retired_not_removed(as_, system, admin, ann, bob):
    client, ambush, orcs = as_(admin), system.scenarios.get(), system.armies.get(name="Orcs")
    make.recorded(system, ann, bob, scenario=ambush)
    url = f"{URL}scenarios/{ambush.pk}/"
    assert "Retire it instead" in text(press(client, client.get(url), "Remove"))
    submit(client, url, retired="on")
    press(client, client.get(f"{URL}armies/{orcs.pk}/"), "Remove")
    assert text(client.get("/games/record/"), "#id_army1 option, #id_scenario") == "Not given Elves"


def test_a_scenario_is_merged_into_another_in_games_events_and_imports(
    as_, system, club, organizer, admin, ann, bob, tmp_path
):
    ambush, typo = system.scenarios.get(), system.scenarios.create(name="Ambsh")
    game, other = make.played(system, ann, bob, scenario=typo), make.played(system, ann, bob)
    make.corrected(other, by=ann, scenario=typo)
    hall = Hall(system, club, organizer, "AB", scenario_pool=[ambush, typo])
    hall.event.rounds.filter(pk=hall.pair().pk).update(scenario=typo)
    client, url = as_(admin), f"/manage/systems/skirmish/scenarios/{typo.pk}/"
    assert f"{url}merge/" in client.get(url).text
    assert "Merged." in text(submit(client, f"{url}merge/", into=ambush.pk))

    assert [*system.scenarios.all()] == [*hall.event.scenario_pool.all()] == [ambush]
    assert make.fresh(game).scenario == hall.event.rounds.get().scenario == ambush
    assert other.proposals.get().details == {"scenario": ambush.pk}
    (file := tmp_path / "games.csv").write_text("date,p1,p2,result,mission\n2025-03-04,A,B,W,ambsh")
    command("import_games", file, "--system=skirmish")
    assert Game.objects.latest("pk").scenario == ambush
