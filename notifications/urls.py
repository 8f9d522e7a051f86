"""Routes for news, choices, push, installing, and a club's messages and Discord."""

from django.urls import path

from notifications.views import choices, discord, installing, news, push, writing

urlpatterns = [
    path("news/<int:pk>/", news.open_news, name="open_news"),
    path("news/read/<int:up_to>/", news.read_all, name="read_news"),
    path("account/notifications/", choices.choices, name="notifications"),
    path("unsubscribe/<str:key>/", choices.unsubscribe, name="unsubscribe"),
    path("account/push/", push.turn_on, name="push_on"),
    path("account/push/<int:pk>/off/", push.turn_off, name="push_off"),
    path("account/push/renew/", push.renew, name="renew_push"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("offline/", installing.offline, name="offline"),
    path("clubs/<slug:slug>/write/", writing.write_to_club, name="write_to_club"),
    path("clubs/<slug:slug>/discord/", discord.club_discord, name="club_discord"),
]
