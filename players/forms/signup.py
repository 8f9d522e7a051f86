from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from players.forms.fields import NameField
from players.models import User


class SignupForm(forms.Form):
    """What allauth's sign-up forms ask besides an email and a password."""

    name = NameField(
        label=_("Your name"),
        help_text=_("As the boards will show it. Only admins see your email."),
        widget=forms.TextInput(attrs={"autocomplete": "name"}),
    )
    field_order = ["name", "email", "password1"]

    def signup(self, request: HttpRequest, user: User) -> None:
        """allauth requires this hook; the adapter has already saved the player with the user."""
