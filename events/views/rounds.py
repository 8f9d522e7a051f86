"""An organizer's pages for a round: its draft, and then its results."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from core.views import go_back, outcome_message, page_of, posted_with, refusals_on, show_refusal
from events.display.tables import flag_draft, tables_of
from events.etags import event_etag
from events.forms.results import ResultRowForm
from events.forms.rounds import MoveTableForm, RoundForm, SwapForm
from events.models import Event, Pairing, Round
from events.services import clock, manual_pairing, rounds
from events.services.deciders import record_decider
from events.services.results import TablesRefused, enter_results
from events.state import EventState
from events.table_result import result_at
from events.views.lookups import entry_of, organizers_page, render_event
from players.models import Player

TABLES_PER_PAGE = 64

STEPS: dict[str, tuple[Callable[..., object], Any]] = {
    "draw-scenario": (rounds.draw_scenario, gettext_lazy("The scenario is drawn.")),
    "start-clock": (clock.start_clock, gettext_lazy("The clock is running.")),
    "pause-clock": (clock.pause_clock, gettext_lazy("The clock is paused.")),
    "extend-clock": (clock.extend_clock, gettext_lazy("The round has 5 more minutes.")),
    "reset-clock": (clock.reset_clock, gettext_lazy("The clock is reset.")),
}


@require_POST
@organizers_page
def pair(
    request: HttpRequest, event: Event, actor: Player, number: int, again: bool = False
) -> HttpResponse:
    with outcome_message(
        request, _("Here is the draft. Nobody else sees it until you publish it.")
    ):
        rounds.pair_round(event=event, number=number, actor=actor, again=again)
    return _to_round(event, number)


@require_POST
@organizers_page
def step(request: HttpRequest, event: Event, actor: Player, number: int, step: str) -> HttpResponse:
    service, done = STEPS[step]
    with outcome_message(request, done):
        service(round=get_object_or_404(event.rounds, number=number), actor=actor)
    return go_back(request, reverse("run_round", args=[event.slug, number]))


@require_POST
@organizers_page
def publish(request: HttpRequest, event: Event, actor: Player, number: int) -> HttpResponse:
    round = get_object_or_404(event.rounds, number=number)
    with outcome_message(request, _("The round is published.")):
        rounds.publish_round(round=round, actor=actor, draw=request.GET.get("draw"))
    return _to_round(event, number)


@require_POST
@organizers_page
def decider(
    request: HttpRequest, event: Event, actor: Player, pk: int, player: str
) -> HttpResponse:
    pairing = get_object_or_404(Pairing.objects.published(), round__event=event, pk=pk)
    winner = entry_of(event, player)
    with outcome_message(request, _("%s goes through.") % winner):
        record_decider(pairing=pairing, winner=winner, actor=actor)
    return go_back(request, pairing.get_absolute_url())


@organizers_page
def undo(request: HttpRequest, event: Event, actor: Player, pk: int) -> HttpResponse:
    """By id, so that an old tab cannot undo a round that has since been paired afresh."""
    round = event.rounds.filter(pk=pk).first()
    if round and request.method == "POST":
        with outcome_message(request, _("%s is undone.") % round):
            rounds.undo_round(round=round, actor=actor)
    elif round:
        games = round.pairings.exclude(game=None).count()
        return render_event(request, event, "run/undo", round=round, games=games)
    return redirect("run_event", event.slug)


@organizers_page
def manage(request: HttpRequest, event: Event, actor: Player, number: int) -> HttpResponse:
    round = get_object_or_404(event.rounds, number=number)
    change_round = partial(rounds.change_round, scenario=round.scenario)
    details = RoundForm(
        posted_with(request, "details"),
        event=event,
        scenario=round.scenario,
        initial={"played_on": round.played_on},
    )
    forms: dict[str, tuple[Form, Callable[..., None]]] = {
        "details": (details, change_round),
        "swap": (SwapForm(posted_with(request, "swap"), event=event), manual_pairing.swap_players),
        "move": (MoveTableForm(posted_with(request, "move")), manual_pairing.move_table),
    }
    for form, service in forms.values():
        if form.is_valid():
            with refusals_on(form):
                service(round=round, **form.cleaned_data, actor=actor)
                messages.success(request, _("Saved."))
                return _to_round(event, number)

    context = {"round": round} | {f"{name}_form": form for name, (form, _service) in forms.items()}
    if round.published:
        return _results(request, event, actor, round, context)
    tables = tables_of(event, round, round.pairings.with_names())
    flag_draft(event, round, tables)
    flagged = sum(bool(table.flags) for table in tables)
    return render_event(request, event, "run/draft", tables=tables, flagged=flagged, **context)


def _results(
    request: HttpRequest, event: Event, actor: Player, round: Round, context: dict[str, Any]
) -> HttpResponse:
    etag = event_etag(event)
    data, only_out = posted_with(request, "results"), "out" in request.GET
    tables = (
        round.pairings.exclude(entry2=None).with_names().prefetch_related("reports__entry__player")
    )
    page = page_of(request, tables.still_out() if only_out else tables, TABLES_PER_PAGE)
    # A table may have left the list of those still out since its row was typed.
    shown = [pairing for pairing in tables if f"{pairing.pk}-shown" in data] if data else page
    rows = [
        ResultRowForm(data, event=event, pairing=p, current=result_at(p), prefix=str(p.pk))
        for p in shown
    ]
    if data and all(row.is_valid() for row in rows):
        typed = {row.pairing: row.outcome() for row in rows if row.was_touched}
        try:
            enter_results(event=event, outcomes=typed, actor=actor)
        except TablesRefused as refusal:
            for row in rows:
                if row.pairing.pk in refusal.by_table:
                    show_refusal(row, refusal.by_table[row.pairing.pk])
        else:
            saved = ngettext("%d table saved.", "%d tables saved.", len(typed))
            messages.success(request, saved % len(typed))
            return redirect(request.get_full_path())
    return render_event(
        request,
        event,
        "run/results",
        etag=None if request.method == "POST" else etag,
        undecided=EventState(event).cut.undecided() if round.bracket_size else [],
        rows=rows,
        page=page,
        has_errors=any(row.errors for row in rows),
        only_out=only_out,
        out=tables.still_out().count(),
        byes=round.pairings.filter(entry2=None).select_related("entry1__player"),
        **context,
    )


def _to_round(event: Event, number: int) -> HttpResponse:
    if event.rounds.filter(number=number).exists():
        return redirect("run_round", event.slug, number)
    return redirect("run_event", event.slug)
