"""A select box that stays quick with hundreds of options."""

from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


class LongSelect(forms.Select):
    """Django renders a template for each option, which on a list of armies is most of the page."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)

        def options(choices: Any) -> SafeString:
            rows = (
                f'<option value="{escape(str(key))}"{" selected" * (str(key) in chosen)}>'
                f"{escape(str(label))}</option>"
                for key, label in choices
            )
            return mark_safe("".join(rows))

        parts = (
            format_html('<optgroup label="{}">{}</optgroup>', key, options(label))
            if isinstance(label, list | tuple)
            else options([(key, label)])
            for key, label in self.choices
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html(
            '<select name="{}"{}>{}</select>', name, attributes, mark_safe("".join(parts))
        )
