from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk.queries import attendances_at, desk_event, expected_at
from larp.campaign.web.pages import campaign_page


@campaign_page(Role.STAFF)
def on_site(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    event = desk_event(viewer)
    context: dict[str, object] = {"event": event}
    if event:
        came = attendances_at(viewer, event)
        context |= {
            "here": [each for each in came if each.is_on_site],
            "left": [each for each in came if not each.is_on_site],
            "expected": expected_at(viewer, event).prefetch_related("characters"),
        }
    return render(request, "desk/on_site.html", context)
