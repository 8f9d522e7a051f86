"""Routes for importing in the browser."""

from django.urls import path

from imports import views

urlpatterns = [
    path("manage/imports/", views.start, name="imports"),
    path("manage/imports/<int:pk>/", views.detail, name="import"),
    path("manage/imports/<int:pk>/progress/", views.progress, name="import_progress"),
    path("manage/imports/<int:pk>/discard/", views.discard, name="discard_import"),
    path("manage/imports/<int:pk>/undo/", views.undo, name="undo_import"),
]
