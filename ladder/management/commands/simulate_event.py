"""`simulate_event`: plays a Swiss event in a temporary database."""

import json
import time
from collections.abc import Iterator
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command

from events.models import Round
from events.models.event import MAX_PLAYERS, MAX_ROUNDS
from events.services.event_setup import create_event
from events.services.finishing import finish_event
from events.services.registration import NewEntry, add_entries
from events.services.rounds import pair_round, publish_round
from events.simulation import play_out
from games.models import GameSystem, Result
from ladder.databases import other_database
from ladder.management.base import number_between
from players.models import Player, SiteSettings
from players.services.people import create_account


class Command(BaseCommand):
    help = "Plays a simulated 3/1/0 Swiss event through the real services, in a temporary database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=number_between(2, MAX_PLAYERS), default=16)
        parser.add_argument("--rounds", type=number_between(1, MAX_ROUNDS), default=4)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        with other_database():
            call_command("migrate", verbosity=0)
            rounds = list(
                self._play(options["players"], options["rounds"], Random(options["seed"]))
            )
        if options["json"]:
            self.stdout.write(json.dumps({"rounds": rounds}))
            return
        for number, round in enumerate(rounds, 1):
            self.stdout.write(f"Round {number}, paired in {round['pairing_seconds']:.2f} s")
            for table in round["tables"]:
                result = {1: "1-0", 0.5: "½-½", 0: "0-1"}[table["result"]]
                self.stdout.write(f"  {table['player1']} {result} {table['player2']}")
            if round["bye"]:
                self.stdout.write(f"  {round['bye']} has the bye")

    def _play(self, players: int, rounds: int, random: Random) -> Iterator[dict[str, Any]]:
        organizer = create_account(name="Organizer", email="organizer@demo.invalid", password=None)
        today = SiteSettings.load().today()
        values = {"name": "Simulated event", "system": GameSystem.objects.get(slug="mesbg")}
        values |= {"starts_on": today, "ends_on": today, "planned_rounds": rounds}
        event = create_event(values=values | {"seed": random.getrandbits(62)}, actor=organizer)
        newcomers = [NewEntry(Player(name=f"Player {n:04}")) for n in range(1, players + 1)]
        entries = add_entries(event=event, newcomers=newcomers, actor=organizer)
        strengths = {entry.player_id: random.gauss(1500, 150) for entry in entries}
        for number in range(1, rounds + 1):
            start = time.perf_counter()
            round = pair_round(event=event, number=number, actor=organizer)
            seconds = time.perf_counter() - start
            publish_round(round=round, actor=organizer)
            play_out(round, strengths, random, organizer)
            yield {"pairing_seconds": seconds, **_results(round)}
        finish_event(event=event, actor=organizer)


def _results(round: Round) -> dict[str, Any]:
    pairings = list(round.pairings.with_names())
    return {
        "bye": next((str(p.entry1) for p in pairings if p.entry2 is None), None),
        "tables": [
            {
                "player1": str(pairing.entry1),
                "player2": str(pairing.entry2),
                "result": {Result.WIN: 1, Result.DRAW: 0.5, Result.LOSS: 0}[
                    Result(pairing.game.result)
                ],
            }
            for pairing in pairings
            if pairing.game
        ],
    }
