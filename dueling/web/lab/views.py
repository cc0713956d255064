from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.web.pages import campaign_page


@campaign_page(Role.STAFF)
def lab(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "base.html", {"title": "Balance lab"})
