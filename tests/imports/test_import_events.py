import pytest
from django.core.exceptions import ValidationError

from events.models import Award, Event, Pairing
from events.services.event_setup import change_event
from events.services.results import enter_results
from events.state import EventState
from events.table_result import PlayedResult
from games.models import Game
from imports.models import Import
from imports.services.undoing import undo_import
from players.models import Player
from tests.support.background import sweep
from tests.support.oracle import assert_equals_fresh_replay
from tests.support.pages import press, text

pytestmark = pytest.mark.both_databases

HEADER = "date,event,round,player1,player2,score1,score2,army1"
ROUND_1 = ["2025-03-01,Open,1,Ann,Bob,12,2,Elves", "2025-03-01,Open,1,Cat,BYE,,,"]
ROUND_2 = ["2025-03-02,open,2,Cat,Ann,8,9,Orcs", "2025-03-02,Open,2,BYE,Bob,,,"]


def points(event):
    progress = EventState(event)
    return {str(progress.entries[line.entrant]): line.points for line in progress.standings()}


def test_rows_become_a_finished_event_under_the_chosen_scoring(client, load):
    options = "--system skirmish --ranked --scoring 6-5-2-1-0"
    assert "New events (1): Open." in load(HEADER, *ROUND_1, *ROUND_2, options=options)
    event = Event.objects.get()
    assert (event.is_finished, event.ranked, event.planned_rounds) == (True, True, 2)
    assert (event.starts_on.day, event.ends_on.day) == (1, 2)
    assert points(event) == {"Ann": 11, "Cat": 6, "Bob": 5}
    assert event.entries.get(player__name="Ann").army.name == "Elves"
    assert "Ann ~1516" in text(client.get("/events/open/rounds/2/"))


def test_the_podium_waits_for_an_organizer(as_, admin, load):
    load(HEADER, *ROUND_1, *ROUND_2)
    assert not Award.objects.exists()
    client = as_(admin)
    press(client, client.get("/events/open/run/"), "Give the podium")
    assert str(Award.objects.get(place=1).entry) == "Ann"


def test_an_imported_result_is_corrected_in_its_event(system, admin, load):
    load(HEADER, *ROUND_1, *ROUND_2)
    table = Pairing.objects.with_names().get(round__number=1, table=1)
    enter_results(
        event=table.round.event, outcomes={table: PlayedResult(score1=1, score2=5)}, actor=admin
    )
    sweep()
    assert points(Event.objects.get()) == {"Bob": 6, "Ann": 3, "Cat": 3}
    assert_equals_fresh_replay(system)


def test_the_games_can_come_in_alone(load):
    assert "Not rated: 1 bye (line 3)" in load(
        HEADER, *ROUND_1, options="--system skirmish --no-events"
    )
    assert (Event.objects.count(), Game.objects.get().managed) == (0, False)
    assert "come in alone" in load(HEADER, *ROUND_1, *ROUND_2)
    assert (Event.objects.count(), Game.objects.count()) == (0, 2)


def test_a_longer_file_adds_its_rounds_and_undoing_it_takes_only_those(admin, load):
    load(HEADER, *ROUND_1)
    assert "gains 1 of the games" in load(HEADER, *ROUND_1, *ROUND_2)
    assert points(Event.objects.get()) == {"Ann": 6, "Bob": 3, "Cat": 3}
    assert "Imported 0 games" in load(HEADER, *ROUND_1, *ROUND_2)

    longer, first = Import.objects.all()
    with pytest.raises(ValidationError, match="Open has had games added"):
        undo_import(job=first, actor=admin)
    undo_import(job=longer, actor=admin)
    sweep()
    assert points(Event.objects.get()) == {"Ann": 3, "Bob": 0, "Cat": 3}
    undo_import(job=first, actor=admin)
    sweep()
    assert (Event.with_unpublished.count(), Game.with_unpublished.count()) == (0, 0)


def test_with_a_player_twice_in_a_round_the_games_come_in_alone(load):
    report = load(HEADER, *ROUND_1, "2025-03-01,Open,1,Bob,Dev,1,2,")
    assert '"Open" has "Bob" twice in one round (line 4), so its games come in alone' in report
    assert (Event.objects.count(), Game.objects.count(), Player.objects.count()) == (0, 2, 3)


def test_with_too_many_rounds_the_games_come_in_alone(load):
    assert "too big" in load(HEADER, *(f"2025-03-01,Open,{n},A,B,1,0," for n in range(1, 66)))
    assert (Event.objects.count(), Game.objects.count()) == (0, 65)


def test_named_rounds_that_seat_nobody_twice_make_an_event_in_the_order_played(load):
    rows = ["Qualifier,Ann,Bob", "Group A,Ann,Cat", "Consolation,Bob,Cat", "Final,Ann,Dev"]
    load(HEADER, *(f"2025-03-01,Cup,{row},1,0," for row in rows))
    tables = Pairing.objects.with_names().order_by("round__number")
    assert [(it.round.number, str(it.entry2)) for it in tables] == [
        (1, "Bob"),
        (2, "Cat"),
        (3, "Cat"),
        (4, "Dev"),
    ]


def test_walkovers_and_double_losses_are_forfeits_in_their_event(system, load):
    rows = ["1,Ann,Bob,1-0", "1,Cat,Dev,-/+", "2,Ann,Dev,-/-", "2,Bob,Cat,½-½"]
    load("date,event,round,p1,p2,result", *(f"2025-03-01,Cup,{row}" for row in rows))
    assert points(Event.objects.get()) == {"Ann": 3, "Dev": 3, "Bob": 1, "Cat": 1}
    assert Game.objects.count() == 2


def test_a_file_of_later_rounds_alone_joins_its_event_and_can_grow_and_be_undone(admin, load):
    load(HEADER, *ROUND_1)
    load(HEADER, *ROUND_2)
    assert points(Event.objects.get()) == {"Ann": 6, "Bob": 3, "Cat": 3}
    later = [
        f"{HEADER},notes",
        *ROUND_2,
        "2025-03-09,OPEN,3,Bob,Cat,5,4,",
        "2025-03-09,Open,3,Ann,Eve,1,0,,walkover",
    ]
    assert "gains 1 of the games" in load(*later)
    assert points(Event.objects.get()) == {"Ann": 9, "Bob": 6, "Cat": 3, "Eve": 0}
    undo_import(job=Import.objects.first(), actor=admin)
    sweep()
    assert points(Event.objects.get()) == {"Ann": 6, "Bob": 3, "Cat": 3}
    assert (Event.objects.get().rounds.count(), Player.objects.guests().count()) == (2, 3)


@pytest.mark.parametrize(
    ("row", "tables"),
    [
        ("2025-03-01,Open,1,Dev,Eve", [[3]]),
        ("2025-03-02,Open,Final,Ann,Cat", [[2, 1]]),
        ("2025-03-08,Open,Final,Ann,Cat", [[2], [1]]),
        ("2025-03-08,Open,1,Dev,Eve", [[2], [1]]),
        ("2026-03-01,Open,2,Ann,Cat", [[2], [1]]),
        ("2025-03-02,Closed,2,Ann,Cat", [[2], [1]]),
    ],
)
def test_which_later_files_are_more_of_an_event(load, row, tables):
    load(HEADER, *ROUND_1)
    load(HEADER, f"{row},1,0,")
    events = Event.objects.order_by("pk")
    assert [[it.pairings.count() for it in event.rounds.all()] for event in events] == tables


def test_changing_an_imported_event_leaves_its_games_own_days_and_kinds(club, admin, load):
    header = "date,event,round,player1,player2,result,ranked,points"
    load(header, "2025-03-01,Cup,1,A,B,W,yes,500", "2025-03-10,Cup,1,C,D,W,no,700")
    own = Game.objects.order_by("pk").values_list("played_on", "played_at", "ranked", "points")
    before, event = list(own), Event.objects.get()
    change_event(event=event, values={"club": club}, actor=admin)
    enter_results(
        event=event, outcomes={Pairing.objects.last(): PlayedResult(result="draw")}, actor=admin
    )
    assert (list(own.all()), Game.objects.filter(club=club).count()) == (before, 2)


def test_rows_that_lack_their_event_are_pointed_out(load):
    assert "1 of the games, from line 4" in load(HEADER, *ROUND_1, "2025-03-01,,,Dev,Eve,1,2,")
