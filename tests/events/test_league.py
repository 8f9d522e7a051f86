from decimal import Decimal
from random import Random

import pytest

from events.models import League
from events.services.finishing import reopen_event
from events.services.registration import NewEntry, add_entries
from ladder.people.merging import merge_players, undo_merge
from tests.support import make
from tests.support.pages import press, soup, submit, submit_with, text, words

RUN = "/leagues/season/run/"


@pytest.fixture
def season(as_, organizer):
    desk, dates = as_(organizer), {"starts_on": make.days_ago(100), "ends_on": make.days_ago(-9)}

    def make_league(tops, best_of=3):
        submit(desk, "/new-league/", name="Season", best_of=best_of, **dates)
        chosen = {f"in{day.pk}": "on" for day in tops} | {
            f"top{d.pk}": top for d, top in tops.items()
        }
        submit_with(desk, RUN, "events", **chosen)
        return desk

    return make_league


def table(client):
    rows = client.get("/api/v1/leagues/season/table").json()["items"]
    return {row["player"]["name"]: (row["rank"], round(row["points"], 6)) for row in rows}


def test_five_events_with_tied_places_match_the_rule(client, hall, season, organizer):
    random, players = Random(7), [make.member(f"P{number}") for number in range(12)]
    tops, earned, shared = {}, {}, 0
    for size, top in ((4, 100), (7, 50), (12, 150), (9, 100), (6, 75)):
        day = hall("", tiebreakers=[], planned_rounds=2)
        newcomers = [NewEntry(player) for player in random.sample(players, size)]
        add_entries(event=day.event, newcomers=newcomers, actor=organizer)
        day.play()
        day.play()
        day.finish()
        tops[day], points = top, {name: total for name, (_place, total) in day.places().items()}
        shared += len(points) - len(set(points.values()))
        for name, own in points.items():
            place = 1 + sum(other > own for other in points.values())
            earned.setdefault(name, []).append(top - Decimal((place - 1) * top) / size)
    season(tops)

    totals = {name: round(sum(sorted(scores)[-3:]), 6) for name, scores in earned.items()}
    assert shared >= 5
    assert max(map(len, earned.values())) > 3
    assert table(client) == {
        name: (1 + sum(other > total for other in totals.values()), float(total))
        for name, total in totals.items()
    }
    for row in soup(client.get("/leagues/season/")).select("tbody tr"):
        counting = [float(score.text) for score in row.select("li > b")]
        best = sorted(map(float, earned[words(row.a)]), reverse=True)[:3]
        assert counting == pytest.approx(best, abs=0.005)


def test_the_table_and_awards_follow_finishing_corrections_and_merges(
    client, hall, season, admin, ann
):
    day = hall("AB")
    day.play()
    desk = season({day: 100})
    assert table(client) == {}
    assert "Finish these first" in text(press(desk, desk.get(RUN), "Finish the league"))
    day.finish()
    assert table(client) == {"A": (1, 100), "B": (2, 50)}
    assert "Season" not in text(client.get("/players/a/"), ".trophies")

    def winner():
        return (
            League.objects.get()
            .awards.filter(place=1)
            .values_list("player__name", flat=True)
            .first()
        )

    press(desk, desk.get(RUN), "Finish the league")
    assert "First place · Season" in text(client.get("/players/a/"), ".trophies")
    day.score("B")
    assert (table(client)["B"], winner()) == ((1, 100), "B")
    merge = merge_players(duplicate=day.players["B"], kept=ann, actor=admin)
    assert winner() == "Ann"
    undo_merge(merge=merge, actor=admin)
    assert winner() == "B"
    reopen_event(event=day.event, actor=admin)
    assert winner() is None


def test_an_event_outside_the_dates_does_not_count(client, hall, season):
    day = hall("AB")
    day.play()
    day.finish()
    submit_with(season({day: 100}), RUN, "settings", ends_on=make.days_ago(1))
    assert table(client) == {}
    assert "does not count" in text(client.get("/leagues/season/"))


def test_only_its_clubs_organizers_run_it(as_, hall, season, ann, bob):
    season({hall(): 100})
    make.club("Rivals").memberships.create(player=bob, role="organizer")
    assert as_(ann).get("/new-league/").status_code == 403
    assert [as_(bob).post(url).status_code for url in (RUN, f"{RUN}delete/")] == [403, 403]
