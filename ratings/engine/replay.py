"""Elo over games in order: the one loop that every rating goes through."""

from collections.abc import Iterable

from ratings.engine.elo import EloRules, edge_step, expected_score
from ratings.engine.records import (
    ArmyRatingChange,
    ArmyRecord,
    PlayerRecord,
    RatedGame,
    RatingChange,
    Records,
    ReplayResult,
)


def replay(games: Iterable[RatedGame], records: Records, rules: EloRules) -> ReplayResult:
    """It can start anywhere, given everyone's record there, which it keeps up to date."""
    result, players = ReplayResult(), records.players
    newcomer = PlayerRecord(rules.start, rules.start)
    for game in games:
        game_id, played_at, day, player1, player2, score1, _army1, _army2 = game
        one, two = players.get(player1, newcomer), players.get(player2, newcomer)
        edge1, edge2 = _rate_armies(game, one.rating - two.rating, records, rules, result)
        for player, own, opponent, score, edge, their_edge in (
            (player1, one, two.rating, score1, edge1, edge2),
            (player2, two, one.rating, 1 - score1, edge2, edge1),
        ):
            expected = expected_score(own.rating + (edge or 0), opponent + (their_edge or 0))
            k = rules.k_after(own.games)
            change = rules.change(own.rating, k=k, expected=expected, score=score)
            players[player] = own.after(score, change, day)
            line = RatingChange(
                game_id, player, played_at, day, opponent, edge, expected, score, k, change
            )
            result.players.append((line, own))
    return result


def _rate_armies(
    game: RatedGame, skill_lead: int, records: Records, rules: EloRules, result: ReplayResult
) -> tuple[float | None, float | None]:
    """Returns both edges as they were before the game, if the players' odds are to use them."""
    game_id, played_at, day, player1, player2, score1, army1, army2 = game
    if army1 is None or army2 is None or army1 == army2:
        return None, None
    one, two = (records.armies.get(army) or ArmyRecord(rules.start) for army in (army1, army2))
    for army, player, rival, own, other, score, lead in (
        (army1, player1, army2, one, two, score1, skill_lead),
        (army2, player2, army1, two, one, 1 - score1, -skill_lead),
    ):
        expected, k = expected_score(own.rating, other.rating), rules.k_after(own.games)
        change = rules.change(own.rating, k=k, expected=expected, score=score)
        surprise = score - expected_score(lead + own.edge, other.edge)
        edge = own.edge + edge_step(own.games) * surprise
        records.armies[army] = own.after(score, change, edge)
        line = ArmyRatingChange(game_id, army, played_at, day, player, rival, score, change, edge)
        result.armies.append((line, own))
    return (one.edge, two.edge) if rules.army_adjusted else (None, None)
