"""Finding the lab's runs. They are for staff alone, since they name every formula."""

from uuid import UUID

from django.db.models import QuerySet

from dueling import rules
from dueling.lab.models import Run
from dueling.lab.questions import read_formula
from larp.base.refusals import NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.queries import visible_formulas


def runs(viewer: Viewer) -> QuerySet[Run]:
    viewer.require(Role.STAFF)
    return viewer.campaign.lab_runs.all()


def get_run(viewer: Viewer, run_id: UUID) -> Run:
    run = runs(viewer).filter(uuid=run_id).first()
    if run is None:
        raise NotFound("run")
    return run


def runs_ahead_of(run: Run) -> int:
    """Count the unfinished runs before this one in all campaigns, which share the processor."""
    return Run.objects.filter(state__in=Run.UNFINISHED, pk__lt=run.pk).count()


def catalogue(viewer: Viewer) -> dict[str, rules.Formula]:
    viewer.require(Role.STAFF)
    return {each.code: read_formula(each.card()) for each in visible_formulas(viewer)}
