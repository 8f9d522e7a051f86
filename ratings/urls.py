from django.urls import path

from ratings import views

urlpatterns = [
    path("systems/", views.boards, name="boards"),
    path("systems/<slug:slug>/", views.leaderboard, name="leaderboard"),
    path("systems/<slug:slug>/me/", views.find_me, name="find_me"),
    path("ratings/progress/", views.progress, name="ratings_progress"),
    path("ratings/progress/<int:system_id>/", views.progress, name="ratings_progress"),
    path("ratings/at-stake/", views.at_stake, name="at_stake"),
]
