"""Drives the import pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.background import sweep
from tests.support.pages import form_values, soup, submit, words

START = "/manage/imports/"


class Desk:
    """An organizer at the import pages, with a worker that finishes between two of them."""

    def __init__(self, client):
        self.client = client

    def upload(self, content, **fields):
        data = content.encode() if isinstance(content, str) else content
        fields = {"file": SimpleUploadedFile("games.csv", data), "ranked": "True"} | fields
        self.page = submit(self.client, START, **fields)
        self.url = self.page.request["PATH_INFO"]
        return self._after_the_worker() if self.url != START else self.page

    def send(self, button, **changes):
        values = form_values(self.client.get(self.url)) | changes | {button: ""}
        self.page = self.client.post(self.url, {k: v for k, v in values.items() if v is not None})
        return self._after_the_worker() if self.page.status_code == 302 else self.page

    def field(self, label):
        return next(
            it["for"][3:] for it in soup(self.page).select("label[for]") if words(it) == label
        )

    def _after_the_worker(self):
        sweep()
        self.page = self.client.get(self.url)
        return self.page
