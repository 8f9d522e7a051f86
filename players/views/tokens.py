"""Pages for issuing and revoking API tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.repeated_forms import mark_as_done
from core.views import posted, refusals_on
from players.forms.account import TokenForm
from players.roles import signed_in_player
from players.services.tokens import issue_token, revoke_token


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    me, form, secret = signed_in_player(request), TokenForm(posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            secret, form = issue_token(**form.cleaned_data, actor=me), TokenForm()
    context = {"form": form, "secret": secret, "tokens": me.account.api_tokens.all()}
    response = render(request, "players/tokens.html", context)
    return mark_as_done(response) if secret else response


@require_POST
@login_required
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    revoke_token(token_id=pk, actor=signed_in_player(request))
    messages.success(request, _("That token no longer works."))
    return redirect("api_tokens")
