"""What an entrant does: register, withdraw, report and confirm."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from events.display.tables import table_of
from events.forms.entries import ArmiesForm
from events.forms.results import ResultForm
from events.forms.rounds import ScenarioForm
from events.models import Event, Pairing
from events.outcome import Played, outcome_of
from events.services import entering
from events.services.results import TablesRefused, confirm_report, enter_results, report_result
from events.services.rounds import set_table_scenario
from events.views.finding import event_page, render_event
from players.models import Player
from players.roles import signed_in_player, viewer
from players.views.replies import (
    go_back,
    outcome_message,
    posted,
    posted_with,
    refusals_on,
    show_refusal,
)


@login_required
@event_page
def register(request: HttpRequest, event: Event) -> HttpResponse:
    actor = signed_in_player(request)
    form = ArmiesForm(
        posted(request), event=event, entry=event.entries.filter(player=actor).first()
    )
    if form.is_valid():
        with refusals_on(form):
            entry = entering.register(event=event, actor=actor, **form.cleaned_data)
            waits = _("The event is full, so you are on its waiting list.")
            messages.success(request, _("You are entered.") if entry.is_in else waits)
            return redirect(event)
    return render_event(request, event, "register", form=form)


@login_required
@event_page
def withdraw(request: HttpRequest, event: Event) -> HttpResponse:
    actor = signed_in_player(request)
    entry = event.entries.filter(player=actor).first()
    if entry and request.method == "POST":
        with outcome_message(request, _("You have withdrawn.")):
            entering.leave(entry=entry, actor=actor)
    elif entry:
        return render_event(request, event, "withdraw")
    return redirect(event)


@event_page
def table_page(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    me = viewer(request)
    runs_it, tables = event.is_run_by(me), Pairing.objects.filter(round__event=event)
    tables = (tables if runs_it else tables.published()).exclude(entry2=None)
    pairing = get_object_or_404(tables.with_names(), pk=pk)
    entry = pairing.entry_of(me)
    if request.method == "POST" and not (runs_it or entry):
        raise PermissionDenied(_("Only the players at a table and the organizers can do that."))

    own = pairing.reports.filter(entry=entry).first() if entry else None
    form = ResultForm(
        posted_with(request, "result"),
        event=event,
        pairing=pairing,
        current=Played.reported(own) if own and not runs_it else outcome_of(pairing),
        as_organizer=runs_it,
    )
    scenario = ScenarioForm(
        posted_with(request, "set_scenario"), event=event, scenario=pairing.scenario
    )
    if me and form.is_valid() and (done := _save_result(form, event, me, runs_it=runs_it)):
        messages.success(request, done)
        return redirect(pairing)
    if me and scenario.is_valid():
        with refusals_on(scenario):
            chosen = scenario.cleaned_data.get("scenario")
            set_table_scenario(pairing=pairing, scenario=chosen, actor=me)
            messages.success(request, _("Saved."))
            return redirect(pairing)
    return render_event(
        request,
        event,
        "table",
        table=table_of(event, pairing),
        pairing=pairing,
        my_entry=entry,
        form=form,
        scenario_form=scenario,
    )


def _save_result(form: ResultForm, event: Event, actor: Player, *, runs_it: bool) -> str | None:
    """What to tell them; or None, with the refusal on the form."""
    outcome = form.outcome()
    with refusals_on(form):
        if runs_it:
            if form.is_stale:
                raise ValidationError(_("This table has changed since you opened it. Reload it."))
            try:
                enter_results(event=event, outcomes={form.pairing: outcome}, actor=actor)
            except TablesRefused as refusal:
                show_refusal(form, refusal.by_table[form.pairing.pk])
                return None
            return _("Saved.") if outcome else _("The table has no result now.")
        played = outcome if isinstance(outcome, Played) else Played()
        pairing = report_result(pairing=form.pairing, played=played, actor=actor)
        if pairing.ending:
            return _("You both agree, so the table is settled.")
        if pairing.reports.count() > 1:
            return _("Your reports differ, so an organizer will decide.")
        return _("Reported. It stands unless your opponent contests it.")
    return None


@require_POST
@login_required
@event_page
def confirm(request: HttpRequest, event: Event, pk: int, report: int) -> HttpResponse:
    pairing = get_object_or_404(Pairing.objects.published(), round__event=event, pk=pk)
    found = pairing.reports.filter(pk=report).first()
    if found is None:
        messages.info(request, _("That report has been changed or settled. Check the table again."))
        return redirect(pairing)
    with outcome_message(request, _("Confirmed. The table is settled.")):
        confirm_report(report=found, actor=signed_in_player(request))
    return go_back(request, pairing.get_absolute_url())
