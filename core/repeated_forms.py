"""Carries out a form once however often it is sent, and gives each copy the first one's answer.

A copy has the same address, values and CSRF token, which Django masks afresh for every page it
draws. A form that was typed into has a draft key too (drafts.js), which outlasts a reload.
"""

import base64
import hashlib
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.disk import unless_disk_is_full
from core.models import FormReceipt
from core.sign_in_again import asks_to_sign_in

KEPT_FOR = timedelta(days=1)
# A copy waits this long for the first, and then takes it that its process has died.
MAX_WAIT = timedelta(seconds=15)
# Tells drafts.js which draft the site has saved.
SAVED_DRAFT_COOKIE = "saved_draft"
_DRAFT_KEY = re.compile("[0-9a-f]{32}")


def mark_as_done(response: HttpResponse) -> HttpResponse:
    """For a form whose success is a page, not a redirect."""
    response.is_done = True  # type: ignore[attr-defined]
    return response


def delete_old_receipts() -> None:
    old = FormReceipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():
        old.delete()


class RepeatedFormsMiddleware:
    """It goes above the middleware that sets cookies, so that it can keep them with the answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if sent := getattr(request, "sent_form", None):
            # The form's own answer is true whether or not it can be kept.
            with unless_disk_is_full():
                sent.finish(response)
        return response

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        """Before the CSRF check, since signing in changes the token that a copy still carries."""
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        # An unmasked token is a program's, and the same every time. A refresh only redraws.
        is_from_a_page = len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
        if not is_from_a_page or "refresh" in request.POST:
            return None
        request.sent_form = sent = SentForm(request)  # type: ignore[attr-defined]
        return sent.earlier_answer()

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Two different forms raced for one name. Tried again, the loser sees that it is taken."""
        match = request.resolver_match
        if match is None or request.method != "POST" or not isinstance(error, IntegrityError):
            return None
        for file in request.FILES.values():
            file.seek(0)  # type: ignore[union-attr]
        response: HttpResponse = match.func(request, *match.args, **match.kwargs)
        return response


class SentForm:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        draft = request.POST.get("draft", "")
        self.draft = draft if _DRAFT_KEY.fullmatch(draft) else ""
        content = self._content()
        self.key = _keyed_hash("receipt", content).hex()
        self.browser = _keyed_hash("browser", request.META.get("CSRF_COOKIE", "")).hex()
        # Only a copy of the form can read its answer.
        self._cipher = Fernet(base64.urlsafe_b64encode(_keyed_hash("response", content)))
        self._own_receipt: FormReceipt | None = None
        self._earlier_cookies: list[tuple[str, str, dict[str, Any]]] = []

    def earlier_answer(self) -> HttpResponse | None:
        """None once it is this request's turn to carry the form out."""
        while True:
            with suppress(IntegrityError), transaction.atomic():
                self._own_receipt = FormReceipt.objects.create(key=self.key, browser=self.browser)
                return None
            receipts = FormReceipt.objects.filter(key=self.key)
            while (receipt := receipts.first()) and _is_under_way(receipt):
                time.sleep(0.05)
            if receipt and receipt.response and self._is_copy_of(receipt):
                return self._answer_in(receipt)
            if receipt:
                receipts.filter(pk=receipt.pk).delete()

    def finish(self, response: HttpResponse) -> None:
        for name, value, attributes in self._earlier_cookies:
            response.cookies[name] = value
            response.cookies[name].update(attributes)
        if self._own_receipt is None:
            return
        receipt = FormReceipt.objects.filter(pk=self._own_receipt.pk)
        if not self._was_carried_out(response):
            receipt.delete()
            return
        if self.draft:
            response.set_cookie(SAVED_DRAFT_COOKIE, self.draft, samesite="Lax")
        answer = {
            "status": response.status_code,
            "headers": dict(response.headers),
            "content": response.text,
            "cookies": [(name, it.value, dict(it)) for name, it in response.cookies.items()],
        }
        receipt.update(response=self._cipher.encrypt(json.dumps(answer).encode()).decode())

    def _content(self) -> str:
        values = dict(self.request.POST.lists())
        if self.draft:
            del values["csrfmiddlewaretoken"]
        for name, file in self.request.FILES.items():
            values[name] = [hashlib.file_digest(file.file, "sha256").hexdigest()]  # type: ignore[union-attr,arg-type]
            file.seek(0)  # type: ignore[union-attr]
        return ascii([self.request.get_full_path(), sorted(values.items())])

    def _is_copy_of(self, receipt: FormReceipt) -> bool:
        """Pause, Resume, and then Pause from the first page again is meant."""
        later = FormReceipt.objects.filter(browser=self.browser, pk__gt=receipt.pk)
        return bool(self.draft) or not later.exists()

    def _answer_in(self, receipt: FormReceipt) -> HttpResponse:
        answer = json.loads(self._cipher.decrypt(receipt.response))
        # Or another site could sign its visitors in to an account of its own choosing.
        private = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
        self._earlier_cookies = [
            cookie
            for cookie in answer.pop("cookies")
            if receipt.browser == self.browser or cookie[0] not in private
        ]
        if to := answer["headers"].get("Location"):
            return HttpResponseRedirect(to, **answer)
        return HttpResponse(**answer)

    def _was_carried_out(self, response: HttpResponse) -> bool:
        """A form that was refused can be sent again as it is, once the cause is put right."""
        if hasattr(response, "is_done"):
            return True
        if response.status_code != 302 or asks_to_sign_in(response):
            return False
        return all(it.level < messages.ERROR for it in messages.get_messages(self.request))


def _is_under_way(receipt: FormReceipt) -> bool:
    return not receipt.response and timezone.now() < receipt.made_at + MAX_WAIT


def _keyed_hash(purpose: str, text: str) -> bytes:
    return salted_hmac(f"repeated form {purpose}", text, algorithm="sha256").digest()
