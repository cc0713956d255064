"""Handing out sign-in links, typed codes and API tokens."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.addresses import printed_site_url, sign_in_url, site_url
from larp.campaign.campaigns.models import AccessKey, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.desk import access, codes
from larp.campaign.desk.web.addresses import address_context
from larp.campaign.people import keys
from larp.campaign.people.members import get_member
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go, was_sent_before, write
from larp.campaign.web.tags import qr_code


class TokenForm(forms.Form):
    name = form_field(AccessKey, "name", label="What is it for?", required=True)


def link_context(request: HttpRequest, viewer: Viewer, member: Member) -> dict[str, object]:
    """The context of desk/sign_in_panel.html: the member's link and typed code, if any."""
    link = access.visible_link(viewer, member)
    context = address_context(request, viewer.campaign) | {"link": link}
    if link and (secret := keys.secret_shown_to(viewer, link)):
        url = sign_in_url(printed_site_url(request, viewer.campaign), secret)
        context |= {"link_url": url, "qr": qr_code(url, "QR code of the sign-in link")}
        if code := codes.live_code(link):
            context |= {"code": codes.text_of(code), "code_expires_at": code.expires_at}
    return context


@campaign_page(Role.STAFF, FORM)
def sign_in_link(request: HttpRequest, viewer: Viewer, member_id: UUID) -> HttpResponse:
    member = get_member(viewer, member_id)
    if request.method == "POST":
        write(request, access.issue_code, viewer, member)
        return go(viewer, "sign-in-link", member.uuid)
    context = link_context(request, viewer, member)
    return render(request, "people/link.html", {"member": member, **context})


@campaign_page(Role.STAFF, BUTTON)
def replace_link(request: HttpRequest, viewer: Viewer, member_id: UUID) -> HttpResponse:
    member = get_member(viewer, member_id)
    write(request, access.replace_link, viewer, member)
    messages.success(
        request, "Their old slip is void and their phones are signed out. This is new."
    )
    return go(viewer, "sign-in-link", member.uuid)


@campaign_page(Role.STAFF, BUTTON)
def revoke_link(request: HttpRequest, viewer: Viewer, member_id: UUID) -> HttpResponse:
    member = write(request, keys.revoke_links, viewer, get_member(viewer, member_id))
    messages.success(request, "Revoked. Every phone that used that link is signed out.")
    return go(viewer, "sign-in-link", member.uuid)


@campaign_page(Role.REFEREE, FORM)
def tokens(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        is_repeat = was_sent_before(request)
        token = write(request, keys.issue_token, viewer, values["name"])
        if is_repeat:
            messages.info(
                request,
                f"The token {token.name} is shown only once. "
                "If you did not copy it, revoke it and make another.",
            )
            return go(viewer, "tokens")
        context = {"token": token, "secret": keys.secret_of(token), "site": site_url(request)}
        return render(request, "people/new_token.html", context)

    form = TokenForm(posted(request))
    return form_page(request, form, save, "people/tokens.html", tokens=keys.visible_tokens(viewer))


@campaign_page(Role.REFEREE, BUTTON)
def revoke_token(request: HttpRequest, viewer: Viewer, token_id: UUID) -> HttpResponse:
    token = write(request, keys.revoke_token, viewer, token_id)
    messages.success(request, f"Revoked the token {token.name} of {token.member}.")
    return go(viewer, "tokens")
