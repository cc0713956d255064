"""Who may see and judge what. Staff also play, and duel those whose BGAs they answer."""

from typing import Any
from uuid import UUID

from django.db.models import (
    Case,
    CharField,
    Count,
    F,
    Func,
    Max,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce, NullIf

from larp.base.indexes import unindexed
from larp.base.prepared import prepared
from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character, Engagement
from larp.campaign.characters.queries import get_character, plays, require_own_or_staff
from larp.campaign.downtime.models import Bga, Collaborator, Project, Segment
from larp.campaign.formulas.models import Sighting
from larp.campaign.formulas.queries import only_faced_formulas, visible_formulas
from larp.campaign.learning.models import ABILITY_KINDS, KINDS, Grant
from larp.campaign.learning.queries import granted, require_no_rivalry
from larp.campaign.people.staff import is_only_staff, staff_of

UNMET = "An unknown formula"
UNKNOWN = "Something unknown"


def acting_for(viewer: Viewer, character_id: UUID) -> Character:
    """One of the viewer's own characters or, for staff, any that they are not dueling."""
    character = get_character(viewer, character_id)
    require_own_or_staff(viewer, character)
    require_no_rivalry(viewer, character)
    return character


def answerable_bgas(viewer: Viewer) -> QuerySet[Bga]:
    """The BGAs whose private notes and unreleased answers the viewer may read and write."""
    return _bgas(viewer).filter(_answerable(viewer))


def visible_bgas(viewer: Viewer) -> QuerySet[Bga]:
    """The viewer's own BGAs, drafts included, and those that they may answer.

    Each says if they `may_judge`, and has its `subject_name` if they know of the subject.
    """
    answerable = _answerable(viewer)
    may_judge = Case(When(answerable, then=True), default=False)
    visible = _bgas(viewer).filter(Q(character__player=viewer.member) | answerable)
    return visible.exclude(state=Bga.State.DISCARDED).annotate(
        may_judge=may_judge, subject_name=_subject_name(viewer)
    )


def get_bga(viewer: Viewer, bga_id: UUID) -> Bga:
    bga = visible_bgas(viewer).filter(uuid=bga_id).first()
    if bga is None:
        raise NotFound(viewer.campaign.bga_term)
    return bga


def get_bga_to_answer(viewer: Viewer, bga_id: UUID) -> Bga:
    viewer.require(Role.STAFF)
    bga = get_bga(viewer, bga_id)
    if not may_judge(bga):
        raise Forbidden("This is your own character's, so other staff must answer it.", "own_bga")
    return bga


def may_judge(bga: Bga) -> bool:
    """Whether the viewer for whom `visible_bgas` fetched it may answer it."""
    return bool(getattr(bga, "may_judge", False))


def visible_projects(viewer: Viewer) -> QuerySet[Project]:
    """The viewer's projects, each with segments `done`, and its `title` as they may know it.

    Each has its `subject_name` too, if they know of the subject.
    """
    joined = Collaborator.objects.filter(character__player=viewer.member).values("project")
    allowed = Q(pk__in=joined)
    if viewer.is_staff:
        allowed |= ~Q(pk__in=_projects_of_rivals(viewer))
    projects = Project.objects.filter(allowed, founder__campaign=viewer.campaign)
    titled = projects.annotate(
        title=project_title(viewer), subject_name=_subject_name(viewer), done=Count("segments")
    )
    return titled.select_related("founder", *KINDS).order_by("-id")


def get_project(viewer: Viewer, project_id: UUID) -> Project:
    project = visible_projects(viewer).filter(uuid=project_id).first()
    if project is None:
        raise NotFound("project")
    return project


def project_title(viewer: Viewer, path: str = "") -> Func:
    """The subject's name if the viewer knows of it, or else the proposal's."""
    unknown = Case(When(Q(**{f"{path}formula": None}), then=Value(UNKNOWN)), default=Value(UNMET))
    return Coalesce(_subject_name(viewer, path), NullIf(f"{path}name", Value("")), unknown)


def may_direct(viewer: Viewer, project: Project) -> bool:
    """Whether the viewer may shape a project. Staff in it may only if no others stand outside."""
    if not viewer.is_staff:
        return False
    players = set(project.collaborators.values_list("character__player", flat=True)) - {None}
    return viewer.member.pk not in players or not staff_of(viewer).exclude(pk__in=players).exists()


def require_direction(viewer: Viewer, project: Project) -> None:
    viewer.require(Role.STAFF)
    if not may_direct(viewer, project):
        raise Forbidden("You play in this project, so other staff must do this.", "own_project")


def works_on(viewer: Viewer, project: Project) -> bool:
    places = project.collaborators.filter(has_agreed=True).select_related("character")
    return any(plays(viewer, place.character) for place in places)


def _subject_name(viewer: Viewer, path: str = "") -> Coalesce:
    """Null for a subject that the viewer does not know of."""
    grants = Grant.objects.filter(character__player=viewer.member)

    def name(kind: str) -> Case | F:
        column, its_name = f"{path}{kind}", F(f"{path}{kind}__name")
        is_common = Q(**{f"{column}__is_secret": False})
        is_known = is_common | Q(**{f"{column}__in": granted(grants, kind)})
        return its_name if viewer.is_staff else Case(When(is_known, then=its_name))

    return Coalesce(_formula_name(viewer, path), *map(name, ABILITY_KINDS))


def _formula_name(viewer: Viewer, path: str = "") -> Case | F:
    """A formula's name as `formulas_as_seen` has it, or null for one not met."""
    name, among = F(f"{path}formula__name"), f"{path}formula__in"
    if viewer.is_staff:
        return name
    # `latest` refers to no outer row, so it is read once, and nobody else's sightings are.
    own = Sighting.objects.filter(character__player=viewer.member).order_by()
    latest = own.values("formula").annotate(latest=Max("pk")).values("latest")
    last_met = Sighting.objects.filter(
        unindexed("formula", OuterRef(f"{path}formula")), pk__in=latest
    )
    last_met_as = Subquery(last_met.values(name=KT("card__name"))[:1])
    return Case(
        When(Q(**{among: only_faced_formulas(viewer).values("pk")}), then=last_met_as),
        When(Q(**{among: visible_formulas(viewer).values("pk")}), then=name),
        output_field=CharField(),
    )


def _bgas(viewer: Viewer) -> QuerySet[Bga]:
    bgas = Bga.objects.filter(unindexed("character__campaign", viewer.campaign.pk))
    return bgas.select_related(
        "character__player", "partner", "project", "event", "assigned_to", *KINDS
    )


def _answerable(viewer: Viewer) -> Q:
    if not viewer.is_staff:
        return Q(pk=0)
    is_open = Q(state__in=(Bga.State.SENT, Bga.State.RELEASED))
    if not is_only_staff(viewer):
        is_open &= ~Q(character__in=Character.objects.filter(player=viewer.member))
    # Asking first is quicker than building the rest, which is needed only during a duel.
    if not (rivals := _rivals(viewer.member.pk)):
        return is_open
    closed = Q(character__in=rivals) | Q(partner__in=rivals)
    closed |= Q(project__in=_projects_of_rivals(viewer))
    return is_open & ~Q(pk__in=Bga.objects.filter(closed).values("pk"))


@prepared
def _rivals(member_id: int) -> QuerySet[Engagement, int]:
    facing = Engagement.objects.filter(character__player=member_id)
    return facing.exclude(rival__player=member_id).values_list("rival", flat=True)


def _projects_of_rivals(viewer: Viewer) -> QuerySet[Project, Any]:
    rivals = _rivals(viewer.member.pk)
    theirs = Q(founder__in=rivals)
    for part in (Collaborator, Segment):
        theirs |= Q(pk__in=part.objects.filter(character__in=rivals).values("project"))
    return Project.objects.filter(theirs).values("pk")
