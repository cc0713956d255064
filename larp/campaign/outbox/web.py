"""Spends that a phone queued and the server refused, for staff to settle."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import Conflict
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.events.days import current_day
from larp.campaign.ledger.models import LARGEST_TOTAL
from larp.campaign.outbox import services as outbox
from larp.campaign.outbox.models import QueuedSpend
from larp.campaign.outbox.queries import get_refused_spend, refused_spends, waiting_spends
from larp.campaign.web.forms import Values, submit
from larp.campaign.web.pages import BUTTON, campaign_page, go, paged, write

RECENTLY_SETTLED = 20


class RecordForm(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=LARGEST_TOTAL)


@campaign_page(Role.STAFF)
def refused_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "outbox/refused.html", _context(request, viewer))


@campaign_page(Role.STAFF, BUTTON)
def record(request: HttpRequest, viewer: Viewer, spend_id: UUID) -> HttpResponse:
    spend = get_refused_spend(viewer, spend_id)

    def save(values: Values) -> HttpResponse:
        saved = write(request, outbox.record_refused, viewer, spend, **values)
        messages.success(request, f"Recorded {saved.entry} for {saved.character}.")
        return go(viewer, "refused-spends")

    form = RecordForm(request.POST)
    outcome = submit(form, save)
    if isinstance(outcome, HttpResponse):
        return outcome
    context = _context(request, viewer) | {"form": form, "failed": spend}
    return render(request, "outbox/refused.html", context, status=outcome)


@campaign_page(Role.STAFF, BUTTON)
def dismiss(request: HttpRequest, viewer: Viewer, spend_id: UUID) -> HttpResponse:
    spend = get_refused_spend(viewer, spend_id)
    try:
        write(request, outbox.dismiss_refused, viewer, spend)
    except Conflict as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, f"Dismissed {spend}.")
    return go(viewer, "refused-spends")


def _context(request: HttpRequest, viewer: Viewer) -> dict[str, object]:
    settled = refused_spends(viewer).exclude(state=QueuedSpend.State.REFUSED)
    return {
        "page": paged(request, waiting_spends(viewer)),
        "settled": settled[:RECENTLY_SETTLED],
        "today": current_day(viewer.campaign),
        "daily_pools": {pool.key for pool in viewer.campaign.pools.exclude(limit=None)},
    }
