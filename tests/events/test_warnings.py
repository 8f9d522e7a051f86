"""A step with consequences names them first, and changes nothing until they are accepted."""

from events.models import League, LeagueAward
from events.services.leagues import choose_events
from events.services.results import report_result
from tests.support import make
from tests.support.pages import press, submit_with, text


def test_drop_keeps_a_paid_latecomer_and_removing_them_asks(hall, as_, organizer):
    hall, client = hall(), as_(organizer)
    hall.pair()
    hall.add("Late")
    hall.set("Late", paid=True)
    client.post(f"{hall.url}run/players/late/drop/")
    assert (hall.entry("Late").status, hall.entry("Late").paid) == ("dropped", True)
    assert "late/leave" not in client.get(f"{hall.url}run/players/").text

    question = client.post(f"{hall.url}run/players/late/leave/")
    assert ("Late has paid" in text(question), hall.event.entries.count()) == (True, 5)
    press(client, question, "Remove them")
    assert hall.event.entries.count() == 4


def test_finishing_before_the_final_says_who_would_be_first(hall, as_, organizer):
    hall, client = hall(format="knockout"), as_(organizer)
    hall.play()
    question = client.post(f"{hall.url}run/finish/")
    warned = text(question, ".warning")
    assert warned == "The final has not been played. Finishing now gives first place to A, B."
    assert (hall.event.state, text(question, "#messages")) == ("running", "")
    press(client, question, "Finish it now")
    assert hall.event.state == "finished"


def test_finishing_after_the_last_round_asks_nothing(hall, as_, organizer):
    hall = hall("AB", planned_rounds=1)
    hall.play()
    as_(organizer).post(f"{hall.url}run/finish/")
    assert hall.event.state == "finished"


def test_reopening_an_event_asks_before_it_changes_a_finished_leagues_awards(
    hall, as_, club, organizer
):
    hall, client, today = hall("AB"), as_(organizer), make.days_ago(0)
    hall.play()
    hall.finish()
    league = League.objects.create(
        name="Season", slug="s", club=club, starts_on=today, ends_on=today
    )
    choose_events(league=league, tops={hall.event: 100}, actor=organizer)
    client.post("/leagues/s/run/finish/")
    question = client.post(f"{hall.url}run/reopen/")
    assert "changes its awards from “1. A, 2. B” to “none”" in text(question)
    assert (hall.event.state, LeagueAward.objects.count()) == ("finished", 2)
    press(client, question, "Go ahead")
    assert (hall.event.state, LeagueAward.objects.count()) == ("running", 0)


def test_a_correction_or_penalty_that_changes_the_cut_says_so(hall, as_, organizer):
    hall, client = hall(planned_rounds=1, cut_size=2), as_(organizer)
    hall.play("AB", "CD")
    hall.pair()
    url = hall.table("A", 1).get_absolute_url()

    def correct(own, other):
        played = hall.played("A", own, other, round=1)
        return submit_with(client, url, "result", score1=played.score1, score2=played.score2)

    assert "cut" not in text(correct(12, 6), "#consent, .notice")
    assert "made the cut: B in place of A" in text(correct(6, 12))
    penalty = {"entry": hall.entry("C").pk, "points": -9, "reason": "Late list"}
    penalty = {f"adjustment-{name}": value for name, value in penalty.items()}
    question = submit_with(client, f"{hall.url}run/awards/", "adjust", **penalty)
    assert "in place of C" in text(question)
    assert (hall.lines()["A"].vp_for, hall.entry("C").adjustments.count()) == (12, 0)
    press(client, question, "Go ahead")
    assert hall.entry("C").adjustments.count() == 1


def test_confirming_shows_the_armies_and_sides_that_are_confirmed(hall, as_, system):
    elves, orcs = system.armies.all()
    hall = hall("", good_v_evil=True)
    hall.add(*"AB", army=elves, evil_army=orcs)
    hall.pair()
    table = hall.table("A")
    played = hall.played("A", 9, 4, first_is_good=not table.first_is_good)
    report_result(pairing=table, played=played, actor=hall.players["A"])
    evil, good = table.entries[:: 1 if table.first_is_good else -1]
    card = text(as_(hall.players["B"]).get(f"{hall.url}me/"), ".card:has([name=confirm])")
    assert (f"{good}: Good Elves" in card, f"{evil}: Evil Orcs" in card) == (True, True)
