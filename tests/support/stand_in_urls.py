"""The site's routes, with both sign-in providers pointed at their stand-in."""

import os

from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.google.views import GoogleOAuth2Adapter

from ladder.urls import handler404, handler500, urlpatterns  # noqa: F401

_ORIGIN = os.environ["STAND_IN_SIGN_IN"]
for _adapter in (DiscordOAuth2Adapter, GoogleOAuth2Adapter):
    _adapter.authorize_url, _adapter.access_token_url = f"{_ORIGIN}/authorize", f"{_ORIGIN}/token"
    _adapter.profile_url = _adapter.identity_url = f"{_ORIGIN}/me"
