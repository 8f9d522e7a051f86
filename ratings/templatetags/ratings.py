"""A rating looks the same everywhere because it is only ever drawn by these."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import Any

from django import template
from django.template import RequestContext
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.models import GameSystem
from players.models import Player
from ratings.models import Standing, StoredLine
from ratings.stats.current import CurrentRatings, Rating, is_behind

register = template.Library()


@register.inclusion_tag("components/rating.html")
def rating(value: Rating | None, plain: bool = False) -> dict[str, Any]:
    """`plain` leaves out the explanation, for use inside a link or a label."""
    return {"rating": value, "plain": plain}


@register.inclusion_tag("components/change.html")
def change(points: int) -> dict[str, Any]:
    return {"points": points}


@register.inclusion_tag("components/player.html")
def player_chip(player: Player, value: Rating | None = None) -> dict[str, Any]:
    return {"player": player, "rating": value}


@register.simple_tag
def recent_form(standing: Standing) -> SafeString:
    badges = format_html_join("", "{}", ([_badge(it, get_language())] for it in standing.form))
    return format_html('<span class="recent-form">{}</span>', badges)


@cache
def _badge(result: str, language: str) -> SafeString:
    """Kept, because a page of a board has 250 of them."""
    return render_to_string("components/result.html", {"result": result})


@register.filter
def rating_before(line: StoredLine, system: GameSystem) -> Rating:
    return Rating(line.rating, line.games, system)


@register.filter
def percent(share: float, places: int = 0) -> str:
    return f"{share:.{places}%}"


@register.filter
def decimals(number: Fraction, places: int) -> str:
    return f"{float(number):.{places}f}"


@register.filter
def plot(share: float, axis: str) -> str:
    """Where a favourite's chance, from 40% to 100%, falls on the calibration chart."""
    along = max(0.0, (share - 0.4) / 0.6)
    return f"{100 * (along if axis == 'x' else 1 - along):.1f}%"


@register.simple_tag
def rated(players: Iterable[Player], system_id: int | None) -> list[tuple[Player, Rating | None]]:
    """For pages of the apps that cannot import this one."""
    players = list(players)
    ratings = CurrentRatings(players)
    return [(player, ratings.of(player, system_id)) for player in players]


def ratings_notice(system: GameSystem | None = None) -> dict[str, Any]:
    return {"system": system, "behind": is_behind(system.pk if system else None)}


@register.inclusion_tag("ratings/behind.html", name="ratings_notice", takes_context=True)
def _ratings_notice(context: RequestContext, system: GameSystem | None = None) -> dict[str, Any]:
    """A replay may have ended since the view read the ratings, so the start counts too."""
    were_behind = getattr(context.request, "systems_behind", ())
    if system.pk in were_behind if system else were_behind:
        return {"system": system, "behind": True}
    return ratings_notice(system)
