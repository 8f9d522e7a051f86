"""Signs a visitor in to the demo with one tap."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ladder.demo.club import ROLES, demo_email
from players.models import User


@login_not_required
@require_POST
def sign_in_to_demo(request: HttpRequest, role: str) -> HttpResponse:
    # The route is not there outside the demo; this guards against that ever changing.
    if not settings.DEMO or role not in ROLES:
        raise Http404
    user = User.objects.filter(email=demo_email(role), is_active=True).first()
    if user is None:
        messages.error(request, _("That account is gone. Delete the demo folder to start afresh."))
    else:
        login(request, user)
    return redirect("home")
