from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from players.forms.fields import NameField, ParagraphField
from players.forms.picker import PlayerField
from players.models import Club


class ClubForm(forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ["name", "location", "description"]
        field_classes = {"name": NameField, "location": NameField, "description": ParagraphField}
        widgets = {"description": forms.Textarea(attrs={"rows": 4})}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Club.objects.filter(name__iexact=name).exclude(pk=self.instance.pk).exists():
            raise ValidationError(_("There is already a club of that name."))
        return name


class AddMemberForm(forms.Form):
    player = PlayerField(label=_("Add a member"))
