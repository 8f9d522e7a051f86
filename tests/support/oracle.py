"""The rating rules written again, plainly and in decimals, sharing no code with the product."""

from decimal import ROUND_HALF_UP, Decimal

from games.models import Game, GameSystem
from ratings.models import LedgerLine, Standing

POINTS = {"win": Decimal(1), "draw": Decimal("0.5"), "loss": Decimal(0)}


def naive_ledger(system):
    """One (game, player, before, change, earlier games, K) for each side, and final standings."""
    system = GameSystem.objects.get(pk=system.pk)
    games = Game.objects.filter(system=system, ranked=True, status="counted")
    lines, careers = [], {}
    for game in sorted(games, key=lambda game: (game.played_at, game.pk)):
        scores = {game.player1_id: POINTS[game.result], game.player2_id: 1 - POINTS[game.result]}
        before = {p: careers[p][-1][0] if p in careers else system.start_rating for p in scores}
        for player, score in scores.items():
            gap = sum(before.values()) - 2 * before[player]
            expected = 1 / (1 + Decimal(10) ** (Decimal(gap) / 400))
            earlier = len(careers.get(player, []))
            k = [k for first, k in system.k_tiers if earlier >= first][-1]
            change = int(round(k * (score - expected), 20).quantize(1, ROUND_HALF_UP))
            after = max(system.rating_floor, before[player] + change)
            lines.append((game.pk, player, before[player], after - before[player], earlier, k))
            careers.setdefault(player, []).append((after, score, game.played_on))
    return lines, {player: _summary(career, system) for player, career in careers.items()}


def _summary(career, system):
    ratings, scores, days = zip(*career, strict=True)
    form = "".join("W" if score == 1 else "D" if score else "L" for score in scores[-5:])
    wins, draws = scores.count(1), scores.count(Decimal("0.5"))
    return ratings[-1], max(*ratings, system.start_rating), len(career), wins, draws, form, days[-1]


def stored_ledger(system):
    lines = LedgerLine.objects.current().filter(pool_id=system.pk)
    standings = Standing.objects.of(system.pk).values_list(
        "player", "rating", "peak", "games", "wins", "draws", "form", "last_played"
    )
    return (
        sorted(lines.values_list("game", "player", "rating", "change", "games", "k")),
        {row[0]: row[1:] for row in standings},
    )


def assert_equals_fresh_replay(system):
    lines, standings = naive_ledger(system)
    assert stored_ledger(system) == (sorted(lines), standings)


def ratings(system):
    return dict(Standing.objects.of(system.pk).values_list("player__name", "rating"))
