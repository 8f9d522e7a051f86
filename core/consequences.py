"""Asks before a step whose consequences the form did not show."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.views import form_to_resend


class NeedsConsent(Exception):
    def __init__(
        self, consequences: list[str], button: str, template: str, context: dict[str, Any]
    ) -> None:
        super().__init__(*consequences)
        self.consequences, self.button = consequences, button
        self.template, self.context = template, context

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self.consequences).encode()).hexdigest()[:16]


def ask_first(
    request: HttpRequest,
    consequences: Iterable[str],
    *,
    button: str,
    template: str = "consequences.html",
    context: dict[str, Any] | None = None,
) -> None:
    """Returns if there are none, or if these very ones have been accepted.

    Otherwise the view ends here, and any transaction around the call is taken back.
    """
    question = NeedsConsent(list(consequences), button, template, context or {})
    if question.consequences and question.digest not in request.POST.getlist("accepted"):
        raise question


class ConsequencesMiddleware:
    """Draws the question, with a copy of the form to send once more."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, NeedsConsent):
            return None
        context = form_to_resend(request)
        context["sent"].append(("accepted", error.digest))
        return render(request, error.template, context | error.context | {"question": error})
