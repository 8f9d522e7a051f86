"""Armies by their short and common names, against the catalogue that a new site gets."""

import csv
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

import games
from games.army_names import ArmyNames
from games.models import Army, GameSystem
from tests.events.hall import Hall
from tests.support.pages import form_values, soup, submit, text


@pytest.fixture
def middle_earth(db):
    import_module("games.migrations.0002_catalogue").add_systems(apps, None)
    return GameSystem.objects.get(slug="mesbg")


def meant(system, typed):
    return {army.name for army in ArmyNames(system.armies.all()).meant_by(typed)}


def test_short_and_common_names_find_their_armies(middle_earth):
    assert meant(middle_earth, "rohan") == {"Kingdom of Rohan"}
    assert meant(middle_earth, "Mordor") == {"Legions of Mordor"}
    assert meant(middle_earth, "Isengard") == {"Muster of Isengard", "Wolves of Isengard"}
    assert "Minas Tirith" in meant(middle_earth, "Gondor")
    assert meant(middle_earth, "the") == meant(middle_earth, "Oakes") == set()


def test_every_common_name_is_of_an_army_in_the_catalogue(middle_earth):
    path = Path(games.__file__).parent / "catalogue" / "common_army_names.csv"
    named = {row["army"] for row in csv.DictReader(path.read_text().splitlines())}
    assert named - set(Army.objects.values_list("name", flat=True)) == set()


def test_a_pasted_line_is_a_guest_and_an_army_and_asks_where_several_fit(
    middle_earth, as_, club, organizer
):
    hall, client = Hall(middle_earth, club, organizer, []), as_(organizer)
    url = f"{hall.url}run/paste/"
    page = submit(client, url, names="Tom New, Rohan\nOakes, Ann\nLou, Isengard")
    assert "Lou: which “Isengard”?" in text(page)
    client.post(url, form_values(page) | {"add": ""})
    assert not hall.event.entries.exists()

    army = soup(page).find("option", string="Wolves of Isengard")["value"]
    client.post(url, form_values(page) | {"add": "", "line2_army0": army})
    assert dict(hall.event.entries.values_list("player__name", "army__name")) == {
        "Tom New": "Kingdom of Rohan",
        "Oakes, Ann": None,
        "Lou": "Wolves of Isengard",
    }
