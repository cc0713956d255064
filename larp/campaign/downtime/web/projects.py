"""Research projects: starting one, following it, and what staff do to it."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.refusals import NotFound
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import plays
from larp.campaign.downtime import projects
from larp.campaign.downtime.access import (
    acting_for,
    get_project,
    may_direct,
    require_direction,
    visible_projects,
    works_on,
)
from larp.campaign.downtime.models import (
    LONGEST_PROJECT,
    PROPOSAL,
    SHORTEST_PROJECT,
    Project,
    Segment,
)
from larp.campaign.downtime.subjects import possible_subjects
from larp.campaign.downtime.web.forms import SubjectField, prose_field, split_by_learning
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_as_seen
from larp.campaign.learning.models import ABILITY_KINDS
from larp.campaign.web.forms import Values, form_field, form_page, posted, uuid_choice_field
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
from larp.campaign.workshop.web.forms import DesignFields
from larp.campaign.workshop.web.views import design_in


class ProposalForm(DesignFields):
    def proposal(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in PROPOSAL}


class IdeaForm(forms.Form):
    kind = forms.ChoiceField(
        label="What kind?", choices=[(each, each.title()) for each in ABILITY_KINDS]
    )
    name = form_field(Project, "name", required=True)
    flavour = prose_field("What should it do?", 6)

    def proposal(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in ("name", "flavour")}


_IDEA_PAGE: Values = {
    "title": "Propose a ritual, a spell or a skill",
    "intro": "Staff will write it up, and may change what it does and what it costs.",
}


class ShapeForm(forms.Form):
    subject = forms.Field()
    length = forms.IntegerField(
        label="Length in segments",
        min_value=SHORTEST_PROJECT,
        max_value=LONGEST_PROJECT,
        help_text=f"At least {SHORTEST_PROJECT}. With that many done, it completes at once.",
    )


class FindForm(forms.Form):
    character = forms.Field()
    find = form_field(Segment, "find", label="What was found?", required=True)
    segments = forms.IntegerField(min_value=1, max_value=LONGEST_PROJECT, initial=1)


@campaign_page(Role.STAFF)
def project_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # One that everybody has left, with nothing done, is nobody's business.
    rows = visible_projects(viewer).exclude(collaborators=None, segments=None)
    return render(request, "downtime/projects.html", {"page": paged(request, rows)})


@campaign_page(Role.PLAYER, FORM)
def new_project(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = acting_for(viewer, character_id)
    unknown = [each for each in split_by_learning(viewer, character)[1] if not each.is_common]
    form = forms.Form(posted(request))
    form.fields["subject"] = SubjectField(unknown, label="What to research")

    def save(values: Values) -> HttpResponse:
        project = write(request, projects.start_project, viewer, character, values["subject"])
        return go(viewer, "project", project.uuid)

    context = {"character": character, "has_choice": bool(unknown)}
    return form_page(request, form, save, "downtime/new_project.html", **context)


@campaign_page(Role.PLAYER, FORM)
def propose(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = acting_for(viewer, character_id)
    form = ProposalForm(posted(request), initial=design_in(request))

    def save(_: Values) -> HttpResponse:
        project = write(request, projects.start_project, viewer, character, None, form.proposal())
        return go(viewer, "project", project.uuid)

    back = page_url(viewer, "character-downtime", character.uuid)
    return form_page(
        request, form, save, "downtime/propose.html", button="Start the project", back=back
    )


@campaign_page(Role.PLAYER, FORM)
def propose_ability(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character, form = acting_for(viewer, character_id), IdeaForm(posted(request))

    def save(values: Values) -> HttpResponse:
        idea = (None, form.proposal(), values["kind"])
        project = write(request, projects.start_project, viewer, character, *idea)
        return go(viewer, "project", project.uuid)

    back = page_url(viewer, "character-downtime", character.uuid)
    return form_page(request, form, save, button="Start the project", back=back, **_IDEA_PAGE)


@campaign_page(Role.PLAYER, FORM)
def redraw(request: HttpRequest, viewer: Viewer, project_id: UUID) -> HttpResponse:
    project = get_project(viewer, project_id)
    if not plays(viewer, project.founder):
        require_direction(viewer, project)
    is_drawn = project.proposed_kind == Formula.kind
    form: Any = (ProposalForm if is_drawn else IdeaForm)(posted(request), initial=project.proposal)
    form.fields.pop("kind", None)
    track_changes(form)
    back = page_url(viewer, "project", project.uuid)

    def save(_: Values) -> HttpResponse:
        changes = changed_values(form, type(form).proposal)
        write(request, projects.redraw_proposal, viewer, project, changes)
        return go(viewer, "project", project.uuid)

    page = {"template": "downtime/propose.html"} if is_drawn else _IDEA_PAGE
    return form_page(request, form, save, button="Save", back=back, **page)


@campaign_page(Role.PLAYER)
def project_page(request: HttpRequest, viewer: Viewer, project_id: UUID) -> HttpResponse:
    project = get_project(viewer, project_id)
    segments = list(project.segments.select_related("character"))
    places = [
        {
            "place": place,
            "is_own": plays(viewer, place.character),
            "segments": sum(each.character_id == place.character_id for each in segments),
        }
        for place in project.collaborators.select_related("character")
    ]
    context = {
        "project": project,
        "subject": project.subject if project.subject_name else None,  # type: ignore[attr-defined]
        "formula": next((x for x in formulas_as_seen(viewer) if x == project.formula), None),
        "segments": segments,
        "places": places,
        "may_direct": may_direct(viewer, project),
        "works_on": works_on(viewer, project),
        "is_founder": plays(viewer, project.founder),
    }
    return render(request, "downtime/project.html", context)


@campaign_page(Role.STAFF, FORM)
def shape(request: HttpRequest, viewer: Viewer, project_id: UUID) -> HttpResponse:
    project = get_project(viewer, project_id)
    require_direction(viewer, project)
    just_made = request.GET.get("formula") or request.GET.get("subject")
    initial = {
        "subject": just_made or project.subject,
        "length": project.length or SHORTEST_PROJECT,
    }
    form = ShapeForm(posted(request), initial=initial)
    aims = [each for each in possible_subjects(viewer) if not each.is_common]
    form.fields["subject"] = SubjectField(aims, label="What it aims at")
    track_changes(form, subject=project.subject, length=project.length)

    def save(_: Values) -> HttpResponse:
        write(request, projects.shape_project, viewer, project, changed_values(form))
        messages.success(request, "Saved. Research on it can now be accepted.")
        return go(viewer, "project", project.uuid)

    is_unmade = project.proposal and not project.subject and not just_made
    making_url = _making_url(request, viewer, project) if is_unmade else None
    return form_page(
        request, form, save, "downtime/shape.html", project=project, making_url=making_url
    )


def _making_url(request: HttpRequest, viewer: Viewer, project: Project) -> str:
    """The form that makes what was proposed, filled in, and leading back here."""
    kind = project.proposed_kind
    values = project.proposal if kind == Formula.kind else {"name": project.name}
    query = urlencode((values or {}) | {"next": request.path})
    return f"{page_url(viewer, f'new-{kind}')}?{query}"


@campaign_page(Role.STAFF, FORM)
def add_find(request: HttpRequest, viewer: Viewer, project_id: UUID) -> HttpResponse:
    project = get_project(viewer, project_id)
    require_direction(viewer, project)
    members = project.collaborators.filter(has_agreed=True).values("character")
    form = FindForm(posted(request), initial={"character": project.founder})
    form.fields["character"] = uuid_choice_field(
        viewer.campaign.characters.filter(pk__in=members), label="Who found it?"
    )

    def save(values: Values) -> HttpResponse:
        write(request, projects.add_find, viewer, project, **values)
        return go(viewer, "project", project.uuid)

    return form_page(
        request,
        form,
        save,
        title="Add a find",
        intro="It counts at once, and everyone in the project sees it.",
        button="Add it",
        back=page_url(viewer, "project", project.uuid),
    )


@campaign_page(Role.PLAYER, FORM)
def invite(request: HttpRequest, viewer: Viewer, project_id: UUID) -> HttpResponse:
    project = get_project(viewer, project_id)
    form = forms.Form(posted(request))
    form.fields["character"] = uuid_choice_field(projects.possible_partners(viewer), label="Whom?")

    def save(values: Values) -> HttpResponse:
        write(request, projects.invite, viewer, project, values["character"])
        return go(viewer, "project", project.uuid)

    return form_page(
        request,
        form,
        save,
        title="Ask a collaborator",
        intro="They will see the project, and choose whether to join. "
        "Everyone who adds a segment learns what it finds.",
        button="Ask them",
        back=page_url(viewer, "project", project.uuid),
    )


@campaign_page(Role.PLAYER, BUTTON)
def consent(
    request: HttpRequest, viewer: Viewer, project_id: UUID, character_id: UUID
) -> HttpResponse:
    project, agrees = get_project(viewer, project_id), "leave" not in request.POST
    character = viewer.campaign.characters.filter(
        uuid=character_id, collaborations__project=project
    ).first()
    if character is None:
        raise NotFound("collaborator")
    with flash_result(request, f"{character} is {'in' if agrees else 'out of'} the project."):
        write(request, projects.set_consent, viewer, project, character, agrees)
    if visible_projects(viewer).filter(pk=project.pk).exists():
        return go(viewer, "project", project.uuid)
    return go(viewer, "downtime")
