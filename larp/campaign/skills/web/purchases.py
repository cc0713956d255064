"""Approving, refusing and withdrawing requests, and refunding ranks."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.words import listed
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.people.staff import is_only_staff
from larp.campaign.skills import services
from larp.campaign.skills.models import Purchase
from larp.campaign.skills.queries import (
    dependants_of,
    get_purchase,
    settings_of,
    waiting_requests,
)
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    campaign_page,
    flash_result,
    go,
    page_url,
    paged,
    write,
)


class RefusalForm(forms.Form):
    comment = form_field(
        Purchase, "comment", required=True, label="Why", help_text="The player will be told this."
    )


class RefundForm(forms.Form):
    """Carries the ids of what its page listed, so that nothing else goes."""

    along_with = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_along_with(self) -> list[UUID]:
        try:
            return [UUID(each) for each in self.cleaned_data["along_with"].split()]
        except ValueError:
            raise forms.ValidationError("That form is damaged. Check the list again.") from None


@campaign_page(Role.STAFF)
def queue(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {
        "page": paged(request, waiting_requests(viewer)),
        "may_approve_own": is_only_staff(viewer),
        "settings": settings_of(viewer.campaign),
    }
    return render(request, "skills/requests.html", context)


@campaign_page(Role.STAFF, BUTTON)
def approve(request: HttpRequest, viewer: Viewer, purchase_id: UUID) -> HttpResponse:
    purchase = get_purchase(viewer, purchase_id)
    with flash_result(request, f"Approved {purchase} for {purchase.character}."):
        write(request, services.approve, viewer, purchase)
    return go(viewer, "skill-requests")


@campaign_page(Role.STAFF, FORM)
def refuse(request: HttpRequest, viewer: Viewer, purchase_id: UUID) -> HttpResponse:
    purchase = get_purchase(viewer, purchase_id)
    if request.method != "POST" and not purchase.is_waiting:
        messages.info(request, f"The request for {purchase} is no longer waiting.")
        return go(viewer, "skill-requests")

    def save(values: Values) -> HttpResponse:
        write(request, services.refuse, viewer, purchase, values["comment"])
        messages.success(request, f"Refused {purchase} for {purchase.character}.")
        return go(viewer, "skill-requests")

    intro = "What was set aside goes back to them."
    if names := listed(map(str, dependants_of(viewer, purchase))):
        intro += f" This also refuses what rests on it: {names}."
    return form_page(
        request,
        RefusalForm(posted(request)),
        save,
        title=f"Refuse {purchase} for {purchase.character}",
        intro=intro,
        button="Refuse",
        back=page_url(viewer, "skill-requests"),
    )


@campaign_page(Role.PLAYER, BUTTON)
def withdraw(request: HttpRequest, viewer: Viewer, purchase_id: UUID) -> HttpResponse:
    purchase = get_purchase(viewer, purchase_id)
    names = listed(map(str, [purchase, *dependants_of(viewer, purchase)]))
    with flash_result(request, f"Withdrew the request for {names}."):
        write(request, services.withdraw_request, viewer, purchase)
    return go(viewer, "buy-skills", purchase.character.uuid)


@campaign_page(Role.STAFF, FORM)
def refund(request: HttpRequest, viewer: Viewer, purchase_id: UUID) -> HttpResponse:
    purchase = get_purchase(viewer, purchase_id)
    character = purchase.character
    if request.method != "POST" and not purchase.is_held:
        messages.info(request, f"{purchase} is {purchase.state}, so there is nothing to refund.")
        return go(viewer, "buy-skills", character.uuid)
    dependants = dependants_of(viewer, purchase)

    def save(values: Values) -> HttpResponse:
        write(request, services.refund, viewer, purchase, values["along_with"])
        messages.success(request, f"Refunded {listed(map(str, [purchase, *dependants]))}.")
        return go(viewer, "buy-skills", character.uuid)

    return form_page(
        request,
        RefundForm(posted(request)),
        save,
        "skills/refund.html",
        title=f"Refund {purchase} to {character}",
        button="Refund all of these" if dependants else "Refund",
        back=page_url(viewer, "buy-skill", character.uuid, purchase.skill.uuid),
        going=[purchase, *dependants],
        along_with=" ".join(str(each.uuid) for each in dependants),
    )
