from django.conf import settings


def site_link(path: str) -> str:
    """A link for someone else to open: it uses the site's address, not the current request's."""
    return f"{settings.SITE_URL}{path}"
