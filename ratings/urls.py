from django.urls import path

from ratings.views import armies, boards, trial

urlpatterns = [
    path("systems/", boards.boards, name="boards"),
    path("systems/<slug:slug>/", boards.leaderboard, name="leaderboard"),
    path("systems/<slug:slug>/me/", boards.find_me, name="find_me"),
    path("systems/<slug:slug>/trends/", boards.trends, name="trends"),
    path("systems/<slug:slug>/armies/", armies.army_leaderboard, name="army_board"),
    path("systems/<slug:slug>/armies/<int:pk>/", armies.army_page, name="army"),
    path("systems/<slug:slug>/matchups/", armies.matchups, name="matchups"),
    path("manage/systems/<slug:slug>/try/", trial.try_settings, name="try_settings"),
    path("ratings/progress/", boards.progress, name="ratings_progress"),
    path("ratings/progress/<int:system_id>/", boards.progress, name="ratings_progress"),
    path("ratings/at-stake/", boards.at_stake, name="at_stake"),
]
