"""The form that takes a file or pasted cells."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from core.names import tidy
from games.forms.game import RankedField
from games.models import GameSystem
from imports.services.uploading import MAX_UPLOAD_BYTES
from players.forms.club import organized_club_field
from players.models import Player


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("CSV, TSV, Markdown, xlsx or ods, with a row for each game. Up to 50 MB."),
        required=False,
        widget=forms.FileInput(
            attrs={
                "accept": ".csv,.tsv,.txt,.md,.xlsx,.xls,.ods",
                "data-most-bytes": MAX_UPLOAD_BYTES,
                "data-too-big": _("The file is over 50 MB. Split it."),
            }
        ),
    )
    cells = forms.CharField(
        label=_("Or paste the cells"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 4, "spellcheck": "false", "wrap": "off"}),
    )
    system = forms.ModelChoiceField(
        GameSystem.objects.filter(archived=False),
        label=_("Game system"),
        to_field_name="slug",
        empty_label=None,
    )
    ranked = RankedField(label=_("The games are"), initial=False)

    def __init__(self, *args: Any, actor: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if field := organized_club_field(actor, label=_("Played at")):
            self.fields["club"] = field

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors and bool(values["file"]) == bool(values["cells"].strip()):
            raise ValidationError({"file": _("Choose a file or paste some cells, but not both.")})
        return values

    def values(self) -> dict[str, Any]:
        values, file = self.cleaned_data, self.cleaned_data["file"]
        return {
            "content": file.read() if file else values["cells"].encode(),
            "label": tidy(file.name) if file else str(_("Pasted cells")),
            "system": values["system"],
            "club": values.get("club"),
            "ranked": values["ranked"],
        }
