from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.navigation.menu import menu_for, tabs_for
from larp.campaign.navigation.search import find
from larp.campaign.web.pages import campaign_page


@campaign_page(Role.PLAYER)
def more(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "navigation/more.html", {"menu": menu_for(viewer, tabs_for(viewer))})


@campaign_page(Role.PLAYER)
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """List the matches, or go straight to the only one."""
    typed = request.GET.get("q", "").replace("\0", "").strip()
    found = find(viewer, typed)
    if len(found.matches) == 1:
        return HttpResponseRedirect(found.matches[0].url)
    return render(request, "navigation/search.html", {"typed": typed, "found": found})
