"""Research projects. The audit log never says what one aims at: a rival on the staff reads it."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from dueling.rules import Movement, MovementError
from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, require_valid, save_valid
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import fellow_characters, plays
from larp.campaign.downtime.access import acting_for, get_project, require_direction, works_on
from larp.campaign.downtime.models import (
    LONGEST_PROJECT,
    PROPOSAL,
    Bga,
    Collaborator,
    Project,
    Segment,
)
from larp.campaign.downtime.subjects import require_nameable
from larp.campaign.formulas.checks import LONGEST_FLAVOUR
from larp.campaign.formulas.icons import FORMULA_ICONS
from larp.campaign.formulas.queries import spare_icon
from larp.campaign.learning.models import Learnable, about
from larp.campaign.learning.queries import has_learned, require_no_rivalry
from larp.campaign.learning.services import learn
from larp.campaign.notices.services import notify, notify_all

SOURCE = "Researched"


def possible_partners(viewer: Viewer) -> QuerySet[Character]:
    return fellow_characters(viewer).exclude(player=None)


def projects_of(character: Character) -> QuerySet[Project]:
    """The projects under way that the character works on."""
    places = character.collaborations.filter(has_agreed=True)
    return Project.objects.filter(pk__in=places.values("project"), completed_at=None)


@writing()
def start_project(
    viewer: Viewer,
    character: Character,
    subject: Learnable | None = None,
    proposal: Mapping[str, str] | None = None,
    kind: str = "formula",
) -> Project:
    """Start a project, toward a subject or a proposal of that `kind`.

    It costs nothing: BGAs are spent on it afterwards.
    """
    project = plan_project(viewer, acting_for(viewer, character.uuid), subject, proposal, kind)
    start_planned(viewer, project)
    return project


def plan_project(
    viewer: Viewer,
    character: Character,
    subject: Learnable | None = None,
    proposal: Mapping[str, str] | None = None,
    kind: str = "formula",
) -> Project:
    """A new project, checked and unsaved, for a character that `acting_for` gave."""
    if character.player is None or not character.is_active:
        raise Conflict("inactive_character", "Only a player's active character can research.")
    if (subject is None) == (proposal is None):
        raise Invalid.field("subject", "Aim at what exists or at a proposal: one of the two.")
    project = Project(founder=character, proposed_kind=kind)
    if subject:
        require_nameable(viewer, subject)
        if has_learned(character, subject):
            raise Invalid.field("subject", f"{character} already knows {subject.mention}.")
        if projects_of(character).filter(**about(subject)).exists():
            message = f"{character} is already researching that {subject.kind}."
            raise Invalid.field("subject", message)
        project.subject = subject
    else:
        _draw(viewer, project, proposal or {})
    require_valid(project)
    return project


def start_planned(viewer: Viewer, project: Project) -> None:
    """Save a project, inside the write in which `plan_project` gave it."""
    project.save()
    Collaborator.objects.create(project=project, character=project.founder, has_agreed=True)
    _tell(viewer, project, "project.started", f"Started {project}")


@writing()
def redraw_proposal(viewer: Viewer, project: Project, proposal: Mapping[str, str]) -> Project:
    project = _unfinished(viewer, project)
    if not plays(viewer, project.founder):
        require_direction(viewer, project)
    if project.subject:
        raise Conflict("already_shaped", "Staff have taken up this project. Ask them to change it.")
    _draw(viewer, project, proposal)
    save_valid(project)
    _tell(viewer, project, "project.changed", f"Redrew the proposal of {project}")
    return project


@writing()
def shape_project(viewer: Viewer, project: Project, changes: Mapping[str, Any]) -> Project:
    """Set its `subject` and `length`. If it already has that many segments, it is complete."""
    project = _unfinished(viewer, project)
    require_direction(viewer, project)
    if subject := changes.get("subject"):
        require_nameable(viewer, subject)
    if emptied := [name for name, value in changes.items() if value is None]:
        raise Invalid.field(emptied[0], "This cannot be empty.")
    assign(project, changes, ("subject", "length"))
    save_valid(project)
    _tell(viewer, project, "project.changed", f"Shaped {project}")
    complete_if_full(viewer, project)
    return project


@writing()
def add_find(
    viewer: Viewer, project: Project, character: Character, find: str, segments: int = 1
) -> Project:
    """Add segments for a find in play. They count at once, and as the finder's contribution."""
    project = _unfinished(viewer, project)
    require_direction(viewer, project)
    require_shaped(project)
    if not project.collaborators.filter(character=character, has_agreed=True).exists():
        raise Invalid.field("character", f"{character} does not work on this project.")
    if not find.strip():
        raise Invalid.field("find", "Say what was found.")
    left = (project.length or LONGEST_PROJECT) - project.segments.count()
    if not 1 <= segments <= left:
        raise Invalid.field("segments", f"Add from 1 to {left}, which is all that it lacks.")
    for _ in range(segments):
        save_valid(Segment(project=project, character=character, find=find))
    _tell(viewer, project, "project.advanced", f"Added a find to {project}")
    complete_if_full(viewer, project)
    return project


@writing()
def invite(viewer: Viewer, project: Project, character: Character) -> Project:
    """Ask a character to collaborate. Asking again does nothing."""
    project = _unfinished(viewer, project)
    if not (viewer.is_staff or works_on(viewer, project)):
        raise Forbidden("Join the project before you ask others to.")
    if not possible_partners(viewer).filter(pk=character.pk).exists():
        raise Invalid.field("character", "Choose a player's active character.")
    if Collaborator.objects.get_or_create(project=project, character=character)[1]:
        _tell(viewer, project, "project.invited", f"Asked {character} to join {project}")
    return project


@writing()
def set_consent(viewer: Viewer, project: Project, character: Character, agrees: bool) -> Project:
    """Join, or else decline or leave. Staff may record it. What was contributed still counts."""
    project = _unfinished(viewer, project)
    place = project.collaborators.filter(character=character).first()
    if place is None:
        raise Conflict("not_invited", f"{character} has not been asked to join this project.")
    withdraws_invitation = not (agrees or place.has_agreed) and works_on(viewer, project)
    if not (plays(viewer, character) or withdraws_invitation):
        require_direction(viewer, project)
        require_no_rivalry(viewer, character)
    if not agrees:
        if project.bgas.filter(character=character, state=Bga.State.SENT).exists():
            term = viewer.campaign.bgas_term
            raise Conflict("bga_waiting", f"{character} has {term} waiting on this project.")
        _tell(viewer, project, "project.left", f"Took {character} off {project}")
        place.delete()
    elif not place.has_agreed:
        place.has_agreed = True
        place.save()
        _tell(viewer, project, "project.joined", f"Added {character} to {project}")
    return project


def require_shaped(project: Project) -> None:
    if not project.is_shaped:
        raise Conflict("project_not_shaped", "Set the project's aim and length first.")


def complete_if_full(viewer: Viewer, project: Project) -> None:
    """Complete a full project, inside a write. Each contributor learns its subject only once."""
    if project.completed_at or project.subject is None or project.length is None:
        return
    if project.segments.count() >= project.length:
        project.completed_at = timezone.now()
        project.save()
        contributors = Character.objects.filter(pk__in=project.segments.values("character"))
        news = f"The research on {project.subject.mention} is complete."
        for character in contributors:
            learn(viewer, character, project.subject, SOURCE)
            notify(viewer, character, "project.completed", f"{news} {_gain(project.subject)}")
        idle = project.collaborators.filter(has_agreed=True).exclude(character__in=contributors)
        news = "Your research project is complete. You added nothing to it, so you learn nothing."
        notify_all(viewer, "project.completed", {place.character: news for place in idle})
        _tell(viewer, project, "project.completed", f"Completed {project}")


def _gain(subject: Learnable) -> str:
    return "You may now buy it." if subject.IS_BOUGHT else f"It is in your {subject.BOOK}."


def _unfinished(viewer: Viewer, project: Project) -> Project:
    project = get_project(viewer, project.uuid)
    if project.completed_at:
        raise Conflict("project_complete", "This project is complete.")
    return project


def _draw(viewer: Viewer, project: Project, proposal: Mapping[str, str]) -> None:
    assign(project, proposal, PROPOSAL)
    if not project.name.strip():
        raise Invalid.field("name", "Give it a name.")
    if project.proposed_kind != "formula":
        if project.movement or project.type or project.icon:
            raise Invalid.field("movement", "Only a formula has a movement, a type or an icon.")
        return
    if len(project.flavour) > LONGEST_FLAVOUR:
        raise Invalid.field("flavour", f"Keep this to {LONGEST_FLAVOUR} characters.")
    try:
        Movement.parse(project.movement)
    except MovementError as error:
        raise Invalid.field("movement", str(error)) from error
    project.icon = project.icon or spare_icon(viewer)
    if project.icon not in FORMULA_ICONS:
        raise Invalid.field("icon", "There is no such icon.")


def _tell(viewer: Viewer, project: Project, action: str, summary: str) -> None:
    viewer.audit(action, project.founder, summary)
    publish(viewer.campaign.pk, *project.collaborators.values_list("character__uuid", flat=True))
