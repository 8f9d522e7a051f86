"""What an event says in Discord. It is only queued here, along with the change it tells of."""

from collections.abc import Iterable, Iterator

from django.db import transaction
from django.utils.translation import gettext as _

from core.background import enqueue_on_commit
from core.bulk_models import create_all
from core.links import site_link
from events.discord.messages import escape_markdown, split_into_messages
from events.models import Event, Pairing, Post, Round, Webhook
from events.services.locking import lock_as_organizer
from events.state import EventState
from events.tasks import send_posts
from games.models import Result
from players.audit import audit
from players.models import Player


@transaction.atomic
def connect(*, event: Event, path: str, posts_results: bool, actor: Player) -> None:
    disconnect(event=event, actor=actor)
    Webhook.objects.create(event=event, path=path, posts_results=posts_results)
    audit("Discord connected", event, actor=actor)
    _post(event, [_("News of **%s** will appear here.") % escape_markdown(event)])


@transaction.atomic
def disconnect(*, event: Event, actor: Player) -> None:
    if Webhook.objects.filter(event=lock_as_organizer(event, actor)).delete()[0]:
        audit("Discord disconnected", event, actor=actor)


def post_announcement(event: Event, text: str) -> None:
    _post(event, [f"**{escape_markdown(event)}** {escape_markdown(text)}"])


def post_pairings(event: Event, round: Round) -> None:
    def lines() -> Iterator[str]:
        yield _heading(event, round, round.get_absolute_url())
        if round.scenario:
            yield escape_markdown(round.scenario)
        for pairing in round.pairings.with_names():
            yield f"{pairing}: {_(' v ').join(map(escape_markdown, pairing.entries))}"

    _post(event, lines())


def post_result(event: Event, pairing: Pairing) -> None:
    post_results(event, [pairing])


def post_results(event: Event, pairings: Iterable[Pairing]) -> None:
    name = escape_markdown(event)
    posts = ([f"{name}, {it.round}, {it}: {_in_words(it)}"] for it in pairings)
    _post_each(event, posts, posts_results=True)


def post_standings(event: Event) -> None:
    def lines() -> Iterator[str]:
        yield _heading(event, _("Final standings"), f"{event.get_absolute_url()}standings/")
        state = EventState(event)
        for line in state.standings():
            if line.place:
                name = escape_markdown(state.entries[line.entrant])
                # The backslash stops Discord from renumbering shared places as a list.
                yield f"{line.place}\\. {name} ({line.points})"

    _post(event, lines())


def _post(event: Event, lines: Iterable[str]) -> None:
    _post_each(event, [lines])


def _post_each(event: Event, posts: Iterable[Iterable[str]], **only_if: bool) -> None:
    """Without a webhook, their lines are never worked out."""
    if hook := Webhook.objects.filter(event=event, is_gone=False, **only_if).first():
        messages = (message for lines in posts for message in split_into_messages(lines))
        create_all([Post(webhook=hook, text="\n".join(it)) for it in messages])
        enqueue_on_commit(send_posts)


def _heading(event: Event, what: object, path: str) -> str:
    return f"**{escape_markdown(event)}: {what}** {site_link(path)}"


def _in_words(pairing: Pairing) -> str:
    names, game = [escape_markdown(entry) for entry in pairing.entries], pairing.game
    if game is None:
        absent = zip(names, (pairing.forfeited1, pairing.forfeited2), strict=True)
        return _("%s forfeited") % _(" and ").join(name for name, did in absent if did)
    scores = [game.score1, game.score2]
    if game.result == Result.LOSS:
        names.reverse()
        scores.reverse()
    words = (
        _("%(one)s drew with %(two)s") if game.result == Result.DRAW else _("%(one)s beat %(two)s")
    )
    vp = "" if game.score1 is None else f", {scores[0]}–{scores[1]}"
    return words % {"one": names[0], "two": names[1]} + vp
