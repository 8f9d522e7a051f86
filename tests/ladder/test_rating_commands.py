import pytest
from django.core.management import CommandError
from django.db.models import F

from games.models import Game
from ratings.models import ArmyLine, ArmyStanding, LedgerLine, Standing
from tests.support import make
from tests.support.oracle import assert_equals_fresh_replay, stored_ledger
from tests.support.pages import command


def test_the_export_is_up_to_date_and_includes_inactive_players(system, ann, bob, cat, admin):
    make.played(system, cat, bob, "draw", ago=500)
    make.recorded(system, ann, bob, by=admin)
    assert command("export_ratings", "--system", "skirmish") == (
        "rank,player,rating,games,wins,draws,losses,provisional\n"
        "1,Ann,1516,1,1,0,0,true\n"
        "2,Cat,1500,1,0,1,0,true\n"
        "3,Bob,1484,2,0,1,1,true\n",
        "",
    )


@pytest.mark.parametrize("name", ["export_ratings", "rebuild_ratings", "backtest"])
def test_an_unknown_system_is_refused_with_the_known_ones(system, name):
    with pytest.raises(CommandError, match="This site has: skirmish"):
        command(name, "--system", "chess")


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Standing.objects.update(rating=F("rating") + 1),
        lambda: Standing.objects.update(form=""),
        lambda: Standing.objects.first().delete(),
        lambda: LedgerLine.objects.update(peak=1),
        lambda: LedgerLine.objects.update(expected=0.25),
        lambda: LedgerLine.objects.first().delete(),
        lambda: ArmyLine.objects.update(edge_after=1),
        lambda: ArmyStanding.objects.update(edge=F("edge") + 0.001),
        lambda: Game.objects.update(army1=None),
        lambda: Game.objects.update(result="draw"),
        lambda: Game.objects.update(status="void"),
    ],
)
def test_check_finds_damage_and_changes_nothing_and_a_rebuild_mends_it(system, ann, bob, damage):
    make.played(system, ann, bob, army1=system.armies.first(), army2=system.armies.last())
    make.played(system, bob, ann)
    assert "equal a fresh replay" in command("rebuild_ratings", "--check")[1]
    damage()
    damaged = stored_ledger(system)
    with pytest.raises(CommandError, match="differ from a fresh replay in skirmish"):
        command("rebuild_ratings", "--check")
    assert stored_ledger(system) == damaged
    command("rebuild_ratings", "--system", "skirmish")
    command("rebuild_ratings", "--check")
    assert_equals_fresh_replay(system)
