"""What a release offered and nothing here uses. Only `core.old_names` leads to it."""

from collections.abc import Iterator, MutableSequence, Sequence
from dataclasses import dataclass, field

from ratings.engine.elo import EloRules
from ratings.engine.records import ArmyRatingChange, ArmyRecord, PlayerRecord, RatedGame, Records
from ratings.engine.replay import replay

ByPlayer = MutableSequence[int] | dict[int, int]


@dataclass
class Moves:
    # Each side's rating on either side of each game, player 1's first.
    after: list[int] = field(default_factory=list)
    before: list[int] = field(default_factory=list)
    # Both armies' edges, for the games whose players' odds they went into.
    edges: dict[RatedGame, tuple[float, float]] = field(default_factory=dict)
    armies: list[tuple[ArmyRatingChange, ArmyRecord]] = field(default_factory=list)


def pairs(sides: list[int]) -> Iterator[tuple[int, int]]:
    return zip(sides[::2], sides[1::2], strict=True)


def move_ratings(
    games: Sequence[RatedGame],
    ratings: ByPlayer,
    played: ByPlayer,
    armies: dict[int, ArmyRecord],
    rules: EloRules,
) -> Moves:
    """`replay`, for a caller who keeps only each player's rating and count of games."""
    playing = {player for game in games for player in (game.player1_id, game.player2_id)}
    players = {key: PlayerRecord(ratings[key], ratings[key], played[key]) for key in playing}
    result = replay(games, Records(players, armies), rules)
    for key, record in players.items():
        ratings[key], played[key] = record.rating, record.games
    edges = [line.edge for line, _before in result.players]
    return Moves(
        after=[before.rating + line.change for line, before in result.players],
        before=[before.rating for _line, before in result.players],
        edges={
            game: (first, second)
            for game, first, second in zip(games, edges[::2], edges[1::2], strict=True)
            if first is not None and second is not None
        },
        armies=result.armies,
    )
