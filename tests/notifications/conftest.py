import re

import pytest
from django.utils import timezone

from notifications.channels.push import push_keys
from tests.events.conftest import hall  # noqa: F401
from tests.support.stand_ins import Discord, MailServer, PushService


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now())
    return time_machine


@pytest.fixture
def smtp(settings):
    with MailServer() as server:
        settings.EMAIL_URL = "smtp://"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        server.start()
        yield server


@pytest.fixture
def discord(settings):
    with Discord() as server:
        settings.DISCORD_ORIGIN = server.origin
        server.start()
        yield server


@pytest.fixture
def push(db, settings):
    with PushService() as server:
        settings.PUSH_SERVICES = [re.escape(server.origin)]
        server.start()
        yield server


@pytest.fixture
def turn_on(push):
    """Subscribes a signed-in client, as its page's script would, and returns the phone."""

    def subscribe(client, url="/account/push/"):
        client.get("/account/notifications/")
        phone = push.new_phone(push_keys().server_key)
        client.post(url, phone.subscription)
        return phone

    return subscribe
