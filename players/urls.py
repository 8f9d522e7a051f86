"""Routes for accounts, clubs and the admins' pages."""

from django.urls import path

from players.views import account, addresses, clubs, people, setup, site, tokens

urlpatterns = [
    path("setup/<slug:key>/", setup.setup, name="setup"),
    path("invite/<slug:key>/", site.accept_invitation, name="invitation"),
    path("account/", account.account, name="account"),
    path("my-address/", addresses.ask, name="release_address"),
    path("my-address/<str:key>/", addresses.from_key, name="release_address_from_key"),
    path("account/tokens/", tokens.tokens, name="api_tokens"),
    path("account/tokens/<int:pk>/revoke/", tokens.revoke, name="revoke_token"),
    path("clubs/", clubs.club_list, name="clubs"),
    path("start-a-club/", clubs.start, name="start_club"),
    path("clubs/<slug:slug>/approve/", clubs.approve, name="approve_club"),
    path("clubs/<slug:slug>/turn-down/", clubs.turn_down, name="turn_down_club"),
    path("clubs/<slug:slug>/edit/", clubs.edit, name="edit_club"),
    path("clubs/<slug:slug>/join/", clubs.join, name="join_club"),
    path("clubs/<slug:slug>/members/", clubs.members, name="club_members"),
    path("clubs/<slug:slug>/members/<slug:player>/remove/", clubs.remove, name="remove_member"),
    path(
        "clubs/<slug:slug>/members/<slug:player>/member/",
        clubs.set_role,
        {"role": "member"},
        name="make_member",
    ),
    path(
        "clubs/<slug:slug>/members/<slug:player>/organizer/",
        clubs.set_role,
        {"role": "organizer"},
        name="make_organizer",
    ),
    path("manage/site/", site.site_settings, name="manage_site"),
    path("manage/invitations/", site.invitations, name="manage_invitations"),
    path("manage/invitations/<int:pk>/revoke/", site.revoke_invitation, name="revoke_invitation"),
    path("manage/people/", people.people, name="manage_people"),
    path("manage/people/<slug:slug>/", people.person, name="manage_person"),
    path("manage/people/<slug:slug>/admit/", people.admit, name="admit_account"),
    path("manage/people/<slug:slug>/reset-link/", people.reset_link, name="reset_link"),
    path(
        "manage/people/<slug:slug>/promote/",
        people.change_admin,
        {"is_admin": True},
        name="make_admin",
    ),
    path(
        "manage/people/<slug:slug>/demote/",
        people.change_admin,
        {"is_admin": False},
        name="unmake_admin",
    ),
]
