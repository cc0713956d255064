"""Research projects: starting one, following it, and what staff do to it."""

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
from larp.campaign.downtime.web.forms import formula_field
from larp.campaign.formulas.queries import formulas_as_seen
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


class ShapeForm(forms.Form):
    formula = forms.Field()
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
    unknown = projects.learnable_formulas(viewer).exclude(pk__in=character.grants.values("formula"))
    form = forms.Form(posted(request))
    form.fields["formula"] = formula_field(viewer, unknown)

    def save(values: Values) -> HttpResponse:
        project = write(request, projects.start_project, viewer, character, values["formula"])
        return go(viewer, "project", project.uuid)

    context = {"character": character, "has_choice": unknown.exists()}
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
def redraw(request: HttpRequest, viewer: Viewer, project_id: UUID) -> HttpResponse:
    project = get_project(viewer, project_id)
    if not plays(viewer, project.founder):
        require_direction(viewer, project)
    form = ProposalForm(posted(request), initial=project.proposal)
    track_changes(form)
    back = page_url(viewer, "project", project.uuid)

    def save(_: Values) -> HttpResponse:
        changes = changed_values(form, ProposalForm.proposal)
        write(request, projects.redraw_proposal, viewer, project, changes)
        return go(viewer, "project", project.uuid)

    return form_page(request, form, save, "downtime/propose.html", button="Save", back=back)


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
        "formula": next(
            (each for each in formulas_as_seen(viewer) if each == project.formula), None
        ),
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
    initial = {
        "formula": request.GET.get("formula") or project.formula,
        "length": project.length or SHORTEST_PROJECT,
    }
    form = ShapeForm(posted(request), initial=initial)
    form.fields["formula"] = formula_field(viewer, projects.learnable_formulas(viewer))
    track_changes(form, formula=project.formula, length=project.length)

    def save(_: Values) -> HttpResponse:
        write(request, projects.shape_project, viewer, project, changed_values(form))
        messages.success(request, "Saved. Research on it can now be accepted.")
        return go(viewer, "project", project.uuid)

    context = {"project": project, "workshop_url": _workshop_url(request, viewer, project)}
    return form_page(request, form, save, "downtime/shape.html", **context)


def _workshop_url(request: HttpRequest, viewer: Viewer, project: Project) -> str | None:
    if project.proposal is None or project.formula or "formula" in request.GET:
        return None
    query = urlencode(project.proposal | {"next": request.path})
    return f"{page_url(viewer, 'new-formula')}?{query}"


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
        "Everyone who adds a segment learns the formula.",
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
