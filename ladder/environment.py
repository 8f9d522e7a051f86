"""Turns environment variables into settings, refusing bad ones with a sentence."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates inside this package; a checkout keeps them beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
TEMPLATE_DIR = (PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent) / "templates"


def text(name: str) -> str:
    """An empty variable counts as unset, which is how Compose passes a missing one."""
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    return text(name).lower() in environ.Env.BOOLEAN_TRUE_STRINGS


def count(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def data_dir(*, demo: bool) -> Path:
    default = user_data_path("escalade") if INSTALLED else PACKAGE_DIR.parent / "data"
    path = Path(text("DATA_DIR") or default).expanduser().resolve()
    try:
        for folder in (path, path / "demo") if demo else (path,):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"DATA_DIR {path} is unusable: {error.strerror}.") from error
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                # Linking fails if the name is taken, so processes that start together agree.
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The secret key cannot be kept in {folder}: {error.strerror}. "
            "Set SECRET_KEY or another DATA_DIR."
        ) from error


def database(url: str, folder: Path) -> dict[str, Any]:
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    config: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "escalade.sqlite3"}
    )
    options: dict[str, Any] = {"connect_timeout": 5}
    if config["ENGINE"].endswith("sqlite3"):
        # IMMEDIATE makes writers queue at the start instead of failing halfway.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL",
        }
    config["OPTIONS"] = options | config.get("OPTIONS", {})
    return {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True} | config


def site_url() -> str:
    url = text("SITE_URL").rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise ImproperlyConfigured(
            f"SITE_URL must look like https://ladder.example.org, with no path, not {url!r}."
        )
    return url


def host_of(url: str) -> str:
    host = urlsplit(url).hostname or ""
    return f"[{host}]" if ":" in host else host


def time_zone() -> str:
    name = text("TIME_ZONE") or "UTC"
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise ImproperlyConfigured(
            f"TIME_ZONE must be a name such as Europe/London, not {name!r}."
        ) from error
    return name


def mail(url: str) -> dict[str, Any]:
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    if urlsplit(url).scheme not in environ.Env.EMAIL_SCHEMES:
        raise ImproperlyConfigured("EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://.")
    return {name: value for name, value in environ.Env.email_url_config(url).items() if value}


def social_providers() -> dict[str, Any]:
    providers = {}
    for provider, scope in (("discord", ["identify", "email"]), ("google", ["profile", "email"])):
        client_id = text(f"{provider.upper()}_CLIENT_ID")
        secret = text(f"{provider.upper()}_CLIENT_SECRET")
        if client_id and secret:
            providers[provider] = {
                "APPS": [{"client_id": client_id, "secret": secret}],
                "SCOPE": scope,
            }
    return providers
