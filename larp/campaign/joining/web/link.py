"""The organiser's page for the join link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.addresses import reaches_phones, site_url
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.joining import links
from larp.campaign.joining.contents import asked_fields
from larp.campaign.skills.starting import StartingSkills
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go, write


@campaign_page(Role.ORGANISER, FORM)
def join_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        write(request, links.open_link, viewer)
        messages.success(request, "This link is open. No earlier one works.")
        return go(viewer, "join-link")
    link, site = links.current_link(viewer.campaign), site_url(request)
    secret = link and links.secret_of(link)
    context = {
        "link": link,
        "url": links.join_url(site, secret) if secret else "",
        "reaches_phones": reaches_phones(site),
        "fields": asked_fields(viewer.campaign),
        "skills": StartingSkills(viewer.campaign, {}),
    }
    return render(request, "joining/link.html", context)


@campaign_page(Role.ORGANISER, BUTTON)
def close_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    write(request, links.close_link, viewer)
    messages.success(request, "Closed. Applications that were started carry on.")
    return go(viewer, "join-link")
