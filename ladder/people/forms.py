"""Forms for choosing two players and merging them."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from players.forms.picker import PlayerField


class PairForm(forms.Form):
    duplicate = PlayerField(label=_("The duplicate"))
    kept = PlayerField(label=_("The player to keep"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.only_looks = True

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors and values["duplicate"] == values["kept"]:
            self.add_error("kept", _("Choose two different players."))
        return values


class MergeForm(forms.Form):
    # How many games between the two the page warned of.
    meetings = forms.IntegerField(widget=forms.HiddenInput)
