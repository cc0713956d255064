"""Who has BGAs left and until when; granting more, and extending a window."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Count, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.campaign.campaigns.models import MOST_BGAS
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime import slots
from larp.campaign.downtime.projects import possible_partners
from larp.campaign.downtime.web.forms import character_field
from larp.campaign.events.services import get_event
from larp.campaign.web.forms import DateInput, Values, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, write


class GrantForm(forms.Form):
    character = forms.Field()
    count = forms.IntegerField(label="How many?", min_value=1, max_value=MOST_BGAS, initial=1)
    closes_on = forms.DateField(label="Last day to send them", widget=DateInput())


class ExtensionForm(forms.Form):
    closes_on = forms.DateField(label="New last day", widget=DateInput())


@campaign_page(Role.STAFF)
def slot_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    event = slots.last_event(viewer.campaign)
    free = Q(slots__isnull=False, slots__bga=None)
    is_open = free & Q(slots__closes_on__gte=viewer.campaign.today)
    characters = possible_partners(viewer).annotate(
        open=Count("slots", filter=is_open),
        lapsed=Count("slots", filter=free & slots.recent_slots(event, "slots__") & ~is_open),
        closes_on=Min("slots__closes_on", filter=is_open),
    )
    context = {
        "event": event,
        "window": event and slots.window_of(event),
        "characters": characters.select_related("player").order_by("sort_key"),
    }
    return render(request, "downtime/slots.html", context)


@campaign_page(Role.STAFF, FORM)
def grant(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    initial = {"character": request.GET.get("for"), "closes_on": slots.fresh_deadline(campaign)}
    form = GrantForm(posted(request), initial=initial)
    form.fields["character"] = character_field(possible_partners(viewer))

    def save(values: Values) -> HttpResponse:
        character = write(request, slots.grant_slots, viewer, **values)
        messages.success(request, f"Granted {campaign.count_bgas(values['count'])} to {character}.")
        return go(viewer, "bga-slots")

    title, back = f"Grant {campaign.bgas_term}", page_url(viewer, "bga-slots")
    return form_page(request, form, save, title=title, button="Grant", back=back)


@campaign_page(Role.STAFF, FORM)
def extend(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = get_event(viewer, event_id)
    form = ExtensionForm(posted(request))
    theirs = viewer.campaign.characters.filter(pk__in=event.slots.values("character"))
    form.fields["character"] = character_field(
        theirs, label="For whom?", empty_label="Everyone", required=False
    )

    def save(values: Values) -> HttpResponse:
        write(request, slots.extend_window, viewer, event, **values)
        messages.success(
            request, f"The window is open until {slots.in_words(values['closes_on'])}."
        )
        return go(viewer, "bga-slots")

    title, back = f"Extend the window after {event}", page_url(viewer, "bga-slots")
    return form_page(request, form, save, title=title, button="Extend it", back=back)
