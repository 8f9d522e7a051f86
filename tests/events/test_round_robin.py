from itertools import combinations

import pytest
from django.core.exceptions import ValidationError


def test_everyone_meets_everyone_once_whatever_round_one_was(hall):
    hall = hall("ABCDE", format="round_robin")
    tables = [*hall.play("AC", "BE")]
    assert hall.event.planned_rounds == 5
    tables += [table for _ in range(4) for table in hall.play()]
    assert sorted(tables) == sorted([*"ABCDE", *map("".join, combinations("ABCDE", 2))])


def test_a_drop_leaves_the_schedule_alone_and_gives_byes(hall):
    hall = hall(format="round_robin")
    hall.play("AB", "CD")
    hall.drop("D")
    assert hall.play() | hall.play() == {"AC", "BC", "A", "B"}


def test_one_latecomer_can_take_the_empty_seat(hall):
    hall = hall("ABC", format="round_robin")
    hall.play("AB")
    hall.add("L")
    with pytest.raises(ValidationError, match="no free seat"):
        hall.add("M")
    assert hall.play() | hall.play() == {"AC", "BC", "AL", "BL"}


def test_later_rounds_cannot_be_rearranged(hall):
    hall = hall(format="round_robin")
    hall.play("AB", "CD")
    with pytest.raises(ValidationError, match="first round fixes"):
        hall.draft("AB")


def test_its_number_of_rounds_cannot_be_raised(hall):
    hall = hall(format="round_robin")
    hall.play()
    with pytest.raises(ValidationError, match="fix its rounds"):
        hall.change(planned_rounds=6)
