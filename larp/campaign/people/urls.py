from django.urls import include, path

from larp.base.web.routes import Routes
from larp.campaign.people import api
from larp.campaign.people.web import keys, people, sign_in

_member = [
    path("edit/", people.edit_person, name="edit-person"),
    path("link/", keys.sign_in_link, name="sign-in-link"),
    path("link/revoke/", keys.revoke_link, name="revoke-link"),
]

pages: Routes = [
    path("desk/people/<uuid:member_id>/lost/", keys.replace_link, name="replace-link"),
    path("people/", people.people, name="people"),
    path("people/new/", people.add_person, name="add-person"),
    path("people/<uuid:member_id>/", include(_member)),
    path("tokens/", keys.tokens, name="tokens"),
    path("tokens/<uuid:token_id>/revoke/", keys.revoke_token, name="revoke-token"),
]

api_routes = [
    path("members/", api.MemberList.as_view(), name="api-members"),
    path("members/<uuid:member_id>/", api.MemberDetail.as_view(), name="api-member"),
    path("members/<uuid:member_id>/link/", api.MemberLink.as_view(), name="api-link"),
]

site_pages = [
    path("sign-in/code/", sign_in.sign_in_by_code, name="sign-in-code"),
    path("sign-in/email/", sign_in.ask_for_link, name="ask-for-link"),
    path("sign-in/link/", sign_in.follow_emailed_link, name="follow-emailed-link"),
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("in/", sign_in.follow_link, name="follow-link"),
    path("password/", sign_in.change_password, name="password"),
]
