"""Staff's list of an event's registrations, and the buttons that change one."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from django import forms
from django.db.models import Case, Count, IntegerField, Q, QuerySet, Sum, When
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from larp.base.edits import Edit
from larp.base.refusals import Refusal
from larp.base.search import filter_by_search
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.pickers import MemberField
from larp.campaign.events.services import get_event
from larp.campaign.fields import kinds
from larp.campaign.fields.access import is_reader
from larp.campaign.fields.models import Field, Value
from larp.campaign.fields.queries import Answers, registration_fields
from larp.campaign.people.members import visible_members
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import get_registration, places_in_line, registrations_at
from larp.campaign.registrations.services import update_registration
from larp.campaign.web.pages import (
    BUTTON,
    campaign_page,
    flash_result,
    go,
    local_next,
    page_url,
    paged,
    write,
)

State = Registration.State
# The waiting list in its order, then those who are coming, and then the withdrawn.
_LIST_ORDER = (
    Case(When(state=State.WAITING, then=0), When(state=State.COMING, then=1), default=2),
    Case(When(state=State.WAITING, then="position"), default=0, output_field=IntegerField()),
    "player__sort_key",
    "id",
)


class PlayerForm(forms.Form):
    player = MemberField(label="Register someone", empty_label="Choose a person")


class PaidForm(forms.Form):
    seen = forms.IntegerField()


@campaign_page(Role.STAFF)
def registration_list(request: HttpRequest, viewer: Viewer, event_id: UUID) -> HttpResponse:
    event = get_event(viewer, event_id)
    form = PlayerForm(request.GET if "player" in request.GET else None)
    others = visible_members(viewer).exclude(registrations__event=event)
    form.fields["player"].queryset = others  # type: ignore[attr-defined]
    if form.is_valid():
        return go(viewer, "edit-registration", event.uuid, form.cleaned_data["player"].uuid)
    everyone, search = registrations_at(viewer, event), request.GET.get("q", "")
    found = filter_by_search(everyone, search, "player__name", "character__name")
    # From the event's own manager, so that the rows share one event.
    listed = event.registrations.filter(pk__in=found.values("pk"))
    listed = listed.select_related("player", "character")
    page = paged(request, listed.order_by(*_LIST_ORDER))
    asked = registration_fields(viewer.campaign, event)
    fields = [each for each in asked if not each.is_private]
    answers, places = Answers(fields, page), places_in_line(page)
    rows: dict[str, list[object]] = {state: [] for state in State.values}
    for each in page:
        lines = [(field.name, text) for field in fields if (text := answers.text(field, each))]
        rows[each.state].append((each, lines, places.get(each.pk)))
    coming = event.registrations.filter(state=State.COMING)
    context = coming.aggregate(
        players=Count("pk", filter=Q(is_crew=False)),
        crew=Count("pk", filter=Q(is_crew=True)),
        owed=Sum("owed", default=0),
    )
    context |= {
        "event": event,
        "form": form,
        "search": search,
        "page": page,
        "rows": rows,
        "counts": dict(found.order_by().values_list("state").annotate(Count("pk"))),
        "totals": list(_totals(fields, coming)),
        "may_export_private": len(fields) < len(asked) and is_reader(viewer),
    }
    return render(request, "registrations/list.html", context)


def _totals(fields: Sequence[Field], coming: QuerySet[Registration]) -> Iterator[tuple[str, str]]:
    """How many gave each answer, for the cook and for whoever books the cabins."""
    counted = {
        each.pk: each for each in fields if each.has_choices or each.kind == Field.Kind.YES_NO
    }
    values = Value.objects.filter(registration__in=coming).order_by()
    counts = {
        (field, choice or text): count
        for field, choice, text, count in values.values_list("field", "choice", "text").annotate(
            Count("pk")
        )
    }
    for pk, field in counted.items():
        names: dict[object, str] = {kinds.YES: kinds.YES, kinds.NO: kinds.NO}
        if field.has_choices:
            names = {each.pk: each.name for each in field.options}
        if told := [
            f"{name} ({counts[pk, key]})" for key, name in names.items() if (pk, key) in counts
        ]:
            yield field.name, ", ".join(told)


@campaign_page(Role.PLAYER, BUTTON)
def withdraw(request: HttpRequest, viewer: Viewer, registration_id: UUID) -> HttpResponse:
    registration = get_registration(viewer, registration_id)
    is_own = registration.player == viewer.member
    who = "You have" if is_own else f"{registration.player} has"
    with flash_result(request, f"{who} withdrawn from {registration.event}."):
        write(request, update_registration, viewer, registration, {"state": State.WITHDRAWN})
    return go(viewer, "event" if is_own else "registrations", registration.event.uuid)


@campaign_page(Role.STAFF, BUTTON)
def give_place(request: HttpRequest, viewer: Viewer, registration_id: UUID) -> HttpResponse:
    registration = get_registration(viewer, registration_id)
    # Or a stale button would bring back someone who has withdrawn since.
    changes = Edit({"state": State.COMING}, {"state": State.WAITING})
    with flash_result(request, f"{registration.player} has a place."):
        write(request, update_registration, viewer, registration, changes)
    return go(viewer, "registrations", registration.event.uuid)


@campaign_page(Role.STAFF, BUTTON)
def mark_paid(request: HttpRequest, viewer: Viewer, registration_id: UUID) -> HttpResponse:
    registration, form = get_registration(viewer, registration_id), PaidForm(request.POST)
    if not form.is_valid():
        raise Refusal("invalid", "The button did not say how much. Reload and try again.")
    seen = form.cleaned_data["seen"]
    back = local_next(request) or page_url(viewer, "registrations", registration.event.uuid)
    with flash_result(request, f"{registration.player} has paid {seen}."):
        write(request, update_registration, viewer, registration, Edit({"owed": 0}, {"owed": seen}))
        # Staff go down a long list, so they come back to where they were.
        back += f"#at-{registration.uuid}"
    return HttpResponseRedirect(back)
