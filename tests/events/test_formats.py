from events.formats import FORMATS, format_of
from events.formats.swiss import Swiss
from events.models import Event
from events.pairing.swiss import RoundDraw


def test_every_format_that_an_organizer_can_choose_is_registered():
    assert list(FORMATS) == Event.Format.values


def test_a_new_format_is_one_class_and_one_line(hall, monkeypatch):
    class TwoRoundsInOrderOfEntry(Swiss):
        organizer_sets_rounds = False

        @staticmethod
        def pair(given, random):
            ids = [entrant.id for entrant in given.entrants]
            return RoundDraw(list(zip(ids[::2], ids[1::2], strict=True)))

        def planned_rounds(self, first, players):
            return 2

    monkeypatch.setitem(FORMATS, "in_order", TwoRoundsInOrderOfEntry)
    hall = hall("ABCD", format="in_order")
    assert [hall.play(), hall.play()] == [{"AB", "CD"}] * 2
    assert not format_of(hall.event).has_more_rounds(hall.event.rounds.last())
