"""allauth's form for another address, with one account to an address."""

from allauth.account import forms
from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _


class AddEmailForm(forms.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth lets accounts share an address until one verifies it, which may be never here."""
        email: str = super().clean_email()
        if EmailAddress.objects.filter(email__iexact=email).exists():
            raise ValidationError(_("Another account uses that address."))
        return email
