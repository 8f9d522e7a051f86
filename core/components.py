"""Draws one of the templates' macros by itself, as for a fragment that htmx asks for."""

from typing import Any

from django.template import engines
from django.utils.safestring import SafeString


def component(template: str, macro: str, /, **arguments: Any) -> SafeString:
    macros = engines["jinja2"].env.get_template(template).module  # type: ignore[attr-defined]
    return SafeString(getattr(macros, macro)(**arguments))
