from django.conf import settings
from django.urls import include, path

from ladder.api import api
from ladder.demo.views import sign_in_to_demo
from ladder.views import (
    accounts,
    audit,
    clubs,
    errors,
    games,
    health,
    home,
    merging,
    players,
    rivalry,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("needs-you/", home.inbox, name="inbox"),
    path("games/", games.game_list, name="games"),
    path("games/<int:pk>/", games.game_page, name="game"),
    path("players/", players.directory, name="players"),
    path("players/<slug:slug>/", players.profile, name="player"),
    path("players/<slug:slug>/v/", rivalry.choose_rival, name="choose_rival"),
    path("players/<slug:slug>/v/<slug:other>/", rivalry.rivalry, name="rivalry"),
    path(
        "manage/systems/<slug:slug>/armies/<int:pk>/merge/", merging.merge_army, name="merge_army"
    ),
    path("clubs/<slug:slug>/", clubs.club_page, name="club"),
    path("account/delete/", accounts.delete_account, name="delete_account"),
    path("manage/disputes/", games.disputes, name="manage_disputes"),
    path("manage/log/", audit.audit_log, name="manage_log"),
    path("manage/people/<slug:slug>/suspend/", accounts.suspend, name="suspend_account"),
    path("manage/people/<slug:slug>/turn-down/", accounts.turn_down, name="turn_down_account"),
    path("", include("players.urls")),
    path("", include("games.urls")),
    path("", include("ratings.urls")),
    path("", include("events.urls")),
    path("accounts/", include("allauth.urls")),
    path("api/v1/", api.urls),
    path("healthz", health.healthz, name="healthz"),
]
if settings.DEMO:
    urlpatterns.append(path("demo/<slug:role>/", sign_in_to_demo, name="demo_sign_in"))

handler404 = errors.not_found
