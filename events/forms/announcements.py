"""Forms for an announcement and for connecting Discord."""

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from core.fields import NameField
from events.discord.messages import webhook_path


class AnnouncementForm(forms.Form):
    text = NameField(
        label=_("Announcement"),
        help_text=_("Shown on the players' phones and the projector until the next round."),
        max_length=280,
    )


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Webhook URL"),
        help_text=_("In Discord: the channel's settings, Integrations, Webhooks."),
        max_length=300,
        widget=forms.URLInput(attrs={"autocomplete": "off"}),
    )
    posts_results = forms.BooleanField(
        label=_("Post each result too"), initial=True, required=False
    )

    def clean_url(self) -> str:
        if path := webhook_path(self.cleaned_data["url"]):
            return path
        raise ValidationError(_("That is not an address under https://discord.com/api/webhooks/."))
