"""The messages that failed, for staff."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail import queries, services
from larp.campaign.web.pages import BUTTON, campaign_page, go, paged, write


@campaign_page(Role.STAFF)
def unsent_messages(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {
        "page": paged(request, queries.unsent_messages(viewer)),
        "failures": queries.failed_messages(viewer).count(),
    }
    return render(request, "mail/unsent.html", context)


@campaign_page(Role.STAFF, BUTTON)
def retry(request: HttpRequest, viewer: Viewer, message_id: UUID | None = None) -> HttpResponse:
    write(request, services.retry_failed, viewer, message_id)
    messages.success(request, "Queued again. Whatever fails will come back to this list.")
    return go(viewer, "unsent-messages")


@campaign_page(Role.STAFF, BUTTON)
def dismiss(request: HttpRequest, viewer: Viewer, message_id: UUID | None = None) -> HttpResponse:
    write(request, services.dismiss_failed, viewer, message_id)
    messages.success(request, "Dismissed.")
    return go(viewer, "unsent-messages")
