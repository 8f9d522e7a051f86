"""Django's Jinja backend, with one rule of Django's own templates: a view's variables win."""

from typing import Any

from django.http import HttpRequest
from django.template.backends import jinja2


class Jinja2(jinja2.Jinja2):
    def get_template(self, template_name: str) -> jinja2.Template:
        return _Template(super().get_template(template_name).template, self)


class _Template(jinja2.Template):
    def render(
        self, context: dict[str, Any] | None = None, request: HttpRequest | None = None
    ) -> str:
        defaults: dict[str, Any] = {}
        if request is not None:
            defaults["request"] = request
            for processor in self.backend.template_context_processors:
                defaults |= processor(request)
        return super().render(defaults | (context or {}))
