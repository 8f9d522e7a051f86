"""An organizer's message to entrants."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from core.views import posted, refusals_on
from events.forms.announcements import EntrantsMessageForm
from events.models import Event
from events.services.writing import players_in, write_to_entrants
from events.views.lookups import organizers_page, render_event
from notifications.views.writing import preview_first, say_how_many
from players.models import Player


@organizers_page
def write(request: HttpRequest, event: Event, actor: Player) -> HttpResponse:
    form = EntrantsMessageForm(posted(request), event=event)
    if form.is_valid():
        with refusals_on(form):
            preview_first(request, event, players_in(form.cleaned_data["audience"], event), form)
            say_how_many(request, write_to_entrants(event=event, **form.cleaned_data, actor=actor))
            return redirect("event_roll", event.slug)
    return render_event(request, event, "run/write", form=form)
