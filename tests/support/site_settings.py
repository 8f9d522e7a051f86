"""The real settings, without two costs that no test is about: slow hashes, and compiling pages."""

from ladder.settings import *  # noqa: F403
from ladder.settings import TEMPLATES
from tests.support.shared_work import compiled_templates

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = compiled_templates()
