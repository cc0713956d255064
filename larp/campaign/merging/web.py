from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import NotFound
from larp.base.words import listed
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.pickers import CharacterField, MemberField
from larp.campaign.fields.models import Holder
from larp.campaign.merging import queries, services
from larp.campaign.merging.plans import STALE, Plan
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, write

# By model: the word for one, the route of its own page, and that of the list of them.
_PAGES = {Character: ("character", "sheet", "characters"), Member: ("player", "player", "people")}


class TwinForm(forms.Form):
    def __init__(self, viewer: Viewer, record: Holder, data: Any) -> None:
        super().__init__(data)
        others = queries.possible_twins(viewer, record).select_related(None).prefetch_related(None)
        others = others.only("uuid", "name", "campaign")
        options: Values = {"label": "Or choose from everyone", "empty_label": "Choose one"}
        if isinstance(record, Character):
            self.fields["twin"] = CharacterField(others, to_field_name="uuid", **options)
        else:
            self.fields["twin"] = field = MemberField(**options)
            field.queryset = others


class PlanForm(forms.Form):
    """A plan's questions and totals. If the plan has changed, only the choices are kept."""

    previewed = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, plan: Plan, data: Any) -> None:
        self.plan = plan
        self.is_stale = data is not None and data.get("previewed") != plan.fingerprint
        super().__init__(None if self.is_stale else data, initial={"previewed": plan.fingerprint})
        for question in plan.questions:
            name = f"choice-{question.key}"
            chosen = data.get(name) if data else None
            self.fields[name] = forms.ChoiceField(
                label=question.label,
                choices=list(question.options.items()),
                initial=chosen if chosen in question.options else question.suggested,
                widget=forms.RadioSelect,
                required=False,
            )
        for total in plan.totals:
            self.fields[f"total-{total.key}"] = forms.IntegerField(
                label=total.label,
                help_text=f"The one that stays has {total.stays}, and the one that goes has "
                f"{total.goes}. {total.explanation}",
                initial=total.suggested,
                min_value=0,
                max_value=total.most,
                required=False,
            )

    def choice_fields(self) -> list[forms.BoundField]:
        return [each for each in self if each.name.startswith("choice-")]

    def total_fields(self) -> list[forms.BoundField]:
        return [each for each in self if each.name.startswith("total-")]

    def given(self, prefix: str) -> Values:
        return {
            name.removeprefix(prefix): value
            for name, value in self.cleaned_data.items()
            if name.startswith(prefix) and value not in ("", None)
        }


def _unless_deleted(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """After Back, or someone else's merge, say what became of the record."""

    @wraps(view)
    def respond(
        request: HttpRequest, viewer: Viewer, model: type[Holder], **ids: UUID
    ) -> HttpResponse:
        try:
            return view(request, viewer, model, **ids)
        except NotFound:
            if (line := queries.find_deletion(viewer, *ids.values())) is None:
                raise
            messages.info(request, f"That record is gone. {line.actor}: {line.summary}.")
            return go(viewer, _PAGES[model][2])

    return respond


@campaign_page(Role.STAFF)
@_unless_deleted
def choose_twin(
    request: HttpRequest, viewer: Viewer, model: type[Holder], record_id: UUID
) -> HttpResponse:
    record, noun = queries.get_record(viewer, model, record_id), _PAGES[model][0]
    form = TwinForm(viewer, record, request.GET if "twin" in request.GET else None)
    if form.is_valid():
        return go(viewer, f"merge-{noun}", record.uuid, form.cleaned_data["twin"].uuid)
    closest = queries.closest_names(record, queries.possible_twins(viewer, record))
    context = _about(viewer, record) | {
        "form": form,
        "closest": [
            (each, _told_apart(each), page_url(viewer, f"merge-{noun}", record.uuid, each.uuid))
            for each in closest
        ],
    }
    return render(request, "merging/choose.html", context, status=400 if form.errors else 200)


@campaign_page(Role.STAFF, FORM)
@_unless_deleted
def merge(
    request: HttpRequest, viewer: Viewer, model: type[Holder], record_id: UUID, twin_id: UUID
) -> HttpResponse:
    stays, goes = (queries.get_record(viewer, model, each) for each in (record_id, twin_id))
    noun, own_page, _ = _PAGES[model]
    form = PlanForm(queries.plan_merge(viewer, stays, goes), posted(request))

    def save(values: Values) -> HttpResponse:
        decided = form.given("choice-"), form.given("total-")
        write(request, services.merge, viewer, stays, goes, values["previewed"], *decided)
        messages.success(request, f"Merged {goes} into {stays}.")
        return go(viewer, own_page, stays.uuid)

    context = _about(viewer, stays) | {
        "goes": goes,
        "twins": [
            (fate, each, _told_apart(each), page_url(viewer, own_page, each.uuid))
            for fate, each in (("Stays", stays), ("Goes", goes))
        ],
        "swap": page_url(viewer, f"merge-{noun}", goes.uuid, stays.uuid),
    }
    if isinstance(stays, Character) and isinstance(goes, Character):
        players = stays.player, goes.player
        if players[0] and players[1] and players[0] != players[1]:
            context["players"] = page_url(viewer, "merge-player", players[0].uuid, players[1].uuid)
    return _plan_page(request, form, save, "merging/merge.html", context)


@campaign_page(Role.STAFF, FORM)
@_unless_deleted
def delete(
    request: HttpRequest, viewer: Viewer, model: type[Holder], record_id: UUID
) -> HttpResponse:
    record = queries.get_record(viewer, model, record_id)
    form = PlanForm(queries.plan_deletion(viewer, record), posted(request))

    def save(values: Values) -> HttpResponse:
        write(request, services.delete, viewer, record, values["previewed"])
        messages.success(request, f"Deleted {record}.")
        return go(viewer, _PAGES[model][2])

    return _plan_page(request, form, save, "merging/delete.html", _about(viewer, record))


def _plan_page(
    request: HttpRequest,
    form: PlanForm,
    save: Callable[[Values], HttpResponse],
    template: str,
    context: Values,
) -> HttpResponse:
    context |= {"plan": form.plan, "stale": STALE if form.is_stale else ""}
    response = form_page(request, form, save, template, **context)
    if form.is_stale:
        response.status_code = 409
    return response


def _about(viewer: Viewer, record: Holder) -> Values:
    noun, own_page, _ = _PAGES[type(record)]
    return {
        "record": record,
        "noun": noun,
        "back": page_url(viewer, own_page, record.uuid),
        "choose": page_url(viewer, f"{noun}-twins", record.uuid),
        "deletion": page_url(viewer, f"delete-{noun}", record.uuid),
    }


def _told_apart(record: Holder) -> str:
    if isinstance(record, Character):
        whose = f"Played by {record.player}" if record.player else "An NPC"
        return whose if record.is_active else f"{whose}, {record.status}"
    names = listed(map(str, record.characters.all()))
    return f"Plays {names}" if names else "No character"
