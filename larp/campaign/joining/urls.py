from django.urls import path

from larp.base.web.routes import Routes
from larp.campaign.joining.api import applicants, staff
from larp.campaign.joining.web import applying, deciding, link

_ONE = "applications/<uuid:application_id>"

pages: Routes = [
    path("applications/", deciding.application_list, name="applications"),
    path("applications/turn-down/", deciding.turn_down, name="turn-down-applications"),
    path("applications/erase-drafts/", deciding.erase_drafts, name="erase-drafts"),
    path("applications/link/", link.join_link, name="join-link"),
    path("applications/link/close/", link.close_link, name="close-join-link"),
    path(f"{_ONE}/", deciding.review, name="application"),
    path(f"{_ONE}/send-back/", deciding.send_back, name="send-application-back"),
    path("apply/", applying.apply_again, name="apply-again"),
]

site_pages: Routes = [
    path("join/", applying.follow_link, name="join"),
    path("join/start/", applying.start, name="start-application"),
    path("join/application/", applying.overview, name="own-application"),
    path("join/details/", applying.details, name="application-details"),
    path("join/skills/", applying.skills, name="application-skills"),
    path("join/send/", applying.send, name="send-application"),
    path("join/take-back/", applying.take_back, name="take-application-back"),
    path("join/withdraw/", applying.withdraw, name="withdraw-application"),
    path("join/leave/", applying.leave, name="leave-application"),
    path("join/sign-in/", applying.sign_in, name="sign-in-as-newcomer"),
]

api_routes: Routes = [
    path("join-link/", staff.JoinLinkDetail.as_view(), name="api-join-link"),
    path("applications/", staff.ApplicationList.as_view(), name="api-applications"),
    path("applications/own/", applicants.FurtherApplication.as_view(), name="api-apply-again"),
    path("applications/drafts/", staff.ApplicationDrafts.as_view(), name="api-erase-drafts"),
    path("applications/turn-down/", staff.ApplicationRefusal.as_view(), name="api-turn-down"),
    path(f"{_ONE}/", staff.ApplicationDetail.as_view(), name="api-application"),
    path(f"{_ONE}/approve/", staff.ApplicationApproval.as_view(), name="api-approve-application"),
    path(f"{_ONE}/send-back/", staff.ApplicationReturn.as_view(), name="api-send-application-back"),
]

site_api_routes: Routes = [
    path("applications/", applicants.NewApplication.as_view(), name="api-start-application"),
    path("applications/own/", applicants.OwnApplication.as_view(), name="api-own-application"),
    path(
        "applications/send/", applicants.ApplicationSending.as_view(), name="api-send-application"
    ),
    path(
        "applications/take-back/",
        applicants.ApplicationRecall.as_view(),
        name="api-take-application-back",
    ),
    path(
        "applications/withdraw/",
        applicants.ApplicationWithdrawal.as_view(),
        name="api-withdraw-application",
    ),
]
