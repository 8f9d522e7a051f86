"""What views share: binding forms, showing a service's refusal, going back, and paging."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from core.prepared import Rows

PAGE_SIZE = 50
_Row = TypeVar("_Row")


def posted(request: HttpRequest) -> QueryDict | None:
    """Binds a form even to an empty POST, which `request.POST or None` would not."""
    return request.POST if request.method == "POST" else None


def posted_with(request: HttpRequest, button: str) -> QueryDict | None:
    """For a page with several forms, each with a named button."""
    return request.POST if button in request.POST else None


def typed_into(form: BaseForm) -> dict[str, Any]:
    """For redrawing a half-filled form without scolding it."""
    return {field.name: field.data for field in form}


def show_refusal(form: BaseForm, refusal: ValidationError) -> None:
    """Beside the field it names, or at the top of the form."""
    by_field = refusal.error_dict if hasattr(refusal, "error_dict") else {"": [refusal]}
    for field, errors in by_field.items():
        form.add_error(field if field in form.fields else None, ValidationError(errors))


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except ValidationError as refusal:
        show_refusal(form, refusal)


@contextmanager
def outcome_message(request: HttpRequest, success: str) -> Iterator[None]:
    """For one-button actions: the next page says whether it worked."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
    else:
        messages.success(request, success)


def go_back(request: HttpRequest, default: str) -> HttpResponse:
    target = request.POST.get("next", "")
    return redirect(target if _is_local(target) else default)


def page_of_origin(request: HttpRequest) -> str:
    """The page of this site that the request came from, if the browser says."""
    try:
        page = urlsplit(request.headers.get("HX-Current-URL") or request.headers.get("Referer", ""))
    except ValueError:
        return ""
    target = page._replace(scheme="", netloc="", fragment="").geturl()
    is_ours = page.netloc in (request.get_host(), urlsplit(settings.SITE_URL).netloc)
    return target if is_ours and _is_local(target) else ""


def form_to_resend(request: HttpRequest) -> dict[str, Any]:
    """The context of components/resend.html, for a form that has not been carried out."""
    # The view may have said "Saved." of what has been taken back since.
    list(messages.get_messages(request))
    fields = (it for it in request.POST.lists() if it[0] != "csrfmiddlewaretoken")
    return {
        "messages": [],
        "sent": [(name, value) for name, values in fields for value in values],
        "back": page_of_origin(request) or "/",
    }


def _is_local(target: str) -> bool:
    return target.startswith("/") and url_has_allowed_host_and_scheme(target, None)


def page_of(
    request: HttpRequest, rows: QuerySet[Any] | Rows[Any] | Sequence[Any], size: int = PAGE_SIZE
) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))  # type: ignore[arg-type]


def one_or_404(rows: Rows[_Row]) -> _Row:
    if (row := rows.first()) is None:
        raise Http404
    return row
