from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.mail import opt_outs
from larp.campaign.people.members import get_player
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go, write


@campaign_page(Role.PLAYER, BUTTON)
def switch_email(
    request: HttpRequest, viewer: Viewer, member_id: UUID, is_wanted: bool
) -> HttpResponse:
    write(request, opt_outs.set_wants_email, viewer, get_player(viewer, member_id), is_wanted)
    messages.success(request, f"Email is {'on' if is_wanted else 'off'}.")
    return go(viewer, "player", member_id)


# A mail program's own Unsubscribe button posts here, with no cookie. The signature is the proof.
@csrf_exempt
@require_http_methods(list(FORM))
def turn_off_from_email(request: HttpRequest, member_id: UUID, signature: str) -> HttpResponse:
    member = opt_outs.get_recipient(member_id, signature)
    if request.method == "POST":
        opt_outs.set_wants_email(Viewer(member, Role.PLAYER, by_key=True), member, False)
    context = {"campaign_name": str(member.campaign), "is_on": opt_outs.wants_email(member)}
    return render(request, "mail/turn_off.html", context)
