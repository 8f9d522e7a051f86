"""Settings as people write them."""

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from django.core.exceptions import ImproperlyConfigured

from ladder import environment, mail
from tests.support.programs import free_port


@pytest.fixture
def read(monkeypatch):
    def from_variable(url):
        monkeypatch.setenv("EMAIL_URL", url)
        return environment.mail(environment.server_url("EMAIL_URL"))

    return from_variable


@pytest.mark.parametrize(
    ("typed", "password"),
    [*[(it, it) for it in ("a/b", "a#b", "12/b", "a?b/c", "a@b/c", "a+b/c=")], ("a%2Fb", "a/b")],
)
def test_a_password_may_be_escaped_or_not(read, typed, password):
    config = read(f"smtp+tls://club@example.org:{typed}@mail.example.org:2525")
    parts = [config[f"EMAIL_{it}"] for it in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")]
    assert parts == ["club@example.org", password, "mail.example.org", 2525]


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://host", None, []),
        ("smtp+tls://host", 587, ["TLS"]),
        ("smtp+tls://host:25", 25, ["TLS"]),
        ("smtp+ssl://host", 465, ["SSL"]),
        ("smtps://host", 465, ["SSL"]),
        ("smtps://host:465", 465, ["SSL"]),
        ("smtps://host:587", 587, ["TLS"]),
    ],
)
def test_a_scheme_brings_its_port(read, url, port, encryption):
    config = read(url)
    used = [it for it in ("TLS", "SSL") if config.get(f"EMAIL_USE_{it}")]
    assert (config.get("EMAIL_PORT"), used) == (port, encryption)


def test_a_relay_that_has_only_port_25_is_still_reached_and_never_in_the_clear(monkeypatch):
    relay = Controller(Sink(), hostname="127.0.0.1", port=free_port())
    monkeypatch.setattr(mail, "RELAY_PORT", relay.port)
    backend = mail.AnyPortBackend("127.0.0.1", free_port(), use_tls=True)
    relay.start()
    try:
        # This relay offers no STARTTLS.
        with pytest.raises(ConnectionRefusedError):
            backend.open()
        monkeypatch.setattr("smtplib.SMTP.starttls", lambda *args, **options: None)
        with mail.AnyPortBackend("127.0.0.1", free_port(), use_tls=True) as backend:
            assert backend.connection.noop()[0] == 250
    finally:
        relay.stop()


def test_a_port_that_is_no_number_is_refused_by_name(read):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must look like"):
        read("smtp://host:mail")


@pytest.mark.parametrize(
    "url",
    [
        "postgres://ann@one:5432,two:5433/club",
        "postgres:///club?host=/run/postgresql",
        "sqlite:////srv/ann@club/site.db",
        "redis://:secret@host:6379/0",
    ],
)
def test_other_urls_are_left_as_they_are(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    assert environment.server_url("DATABASE_URL") == url


def test_a_zone_that_only_python_has_does_not_reach_django(monkeypatch, tmp_path):
    (tmp_path / "Poland").touch()
    monkeypatch.setattr(environment, "_SYSTEM_ZONES", tmp_path)
    assert [*map(environment.system_zone, ["Poland", "Europe/Kiev"])] == ["Poland", "UTC"]
