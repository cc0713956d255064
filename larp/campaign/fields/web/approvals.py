"""The queue of players' changes that await approval."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields import values
from larp.campaign.fields.models import Proposal
from larp.campaign.fields.queries import Answers, fields_of, get_proposal, waiting_proposals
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
        Proposal, "comment", label="Why not?", required=True, help_text="The player reads this."
    )


@campaign_page(Role.STAFF)
def queue(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = paged(request, waiting_proposals(viewer))
    asked = {each.field_id for each in page}
    fields = [each for each in fields_of(viewer.campaign) if each.pk in asked]
    answers = Answers(fields, (each.holder for each in page))
    rows = [(each, answers.text(each.field, each.holder)) for each in page]
    return render(request, "fields/approvals.html", {"page": page, "rows": rows})


@campaign_page(Role.STAFF, BUTTON)
def approve(request: HttpRequest, viewer: Viewer, change_id: UUID) -> HttpResponse:
    proposal = get_proposal(viewer, change_id)
    with flash_result(request, f"Approved the change for {proposal.holder}."):
        write(request, values.approve, viewer, proposal)
    return go(viewer, "field-approvals")


@campaign_page(Role.STAFF, FORM)
def refuse(request: HttpRequest, viewer: Viewer, change_id: UUID) -> HttpResponse:
    proposal = get_proposal(viewer, change_id)

    def save(typed: Values) -> HttpResponse:
        write(request, values.refuse, viewer, proposal, typed["comment"])
        messages.success(request, f"Refused the change for {proposal.holder}.")
        return go(viewer, "field-approvals")

    form, back = RefusalForm(posted(request)), page_url(viewer, "field-approvals")
    return form_page(request, form, save, "fields/refuse.html", proposal=proposal, back=back)
