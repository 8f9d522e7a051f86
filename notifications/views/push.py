"""Turning push on and off for a browser."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from core.views import outcome_message
from notifications.devices import device_of, subscribe
from notifications.forms import SubscriptionForm
from notifications.models import PushSubscription
from players.roles import signed_in_player


@require_POST
@login_required
def turn_on(request: HttpRequest) -> HttpResponse:
    form, user = SubscriptionForm(request.POST), signed_in_player(request).account
    with outcome_message(request, _("Push is on for this device.")):
        if not form.is_valid():
            raise ValidationError(list(form.non_field_errors()))
        if not (device := device_of(request)):
            raise ValidationError(_("This browser kept no cookie. Try once more."))
        subscribe(user=user, device=device, **form.cleaned_data)
    return redirect("notifications")


@require_POST
@login_required
def turn_off(request: HttpRequest, pk: int) -> HttpResponse:
    signed_in_player(request).account.push_subscriptions.filter(pk=pk).delete()
    messages.success(request, _("Push is off for that device."))
    return redirect("notifications")


@require_POST
@login_not_required
@csrf_exempt
def renew(request: HttpRequest) -> HttpResponse:
    """When a browser has been given a new address. A service worker has no CSRF token.

    The device's cookie stands in for one, since no other site's POST carries it.
    """
    device, form = device_of(request), SubscriptionForm(request.POST)
    if (earlier := PushSubscription.objects.filter(device=device).first()) is None:
        return HttpResponse(status=204)
    if not form.is_valid():
        return HttpResponse(status=422)
    subscribe(user=earlier.user, device=device, **form.cleaned_data)
    return HttpResponse(status=204)
