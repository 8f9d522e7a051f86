"""The site's part of the sign-up form."""

from typing import Any

from allauth.core import context
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.fields import NameField
from players.models import Player, User
from players.models.site import INVITATION_SESSION_KEY


class SignupForm(forms.Form):
    """What allauth's sign-up forms ask besides an email and a password."""

    name = NameField(
        label=_("Your name"),
        help_text=_("As the boards will show it. Only admins see your email."),
        widget=forms.TextInput(attrs={"autocomplete": "name"}),
    )
    field_order = ["name", "email", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        key = context.request.session.get(INVITATION_SESSION_KEY) if context.request else None
        if key and (guest := Player.objects.filter(invitation__key=key).first()):
            self.fields["name"].initial = guest.name

    def signup(self, request: HttpRequest, user: User) -> None:
        """allauth requires this hook; the adapter has already saved the player with the user."""
