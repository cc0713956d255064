"""The lessons that a viewer may take, and how far they have come."""

from dataclasses import dataclass

from django.db.models import Q

from dueling.duels.queries import campaign_duels
from dueling.lessons.basics import BASICS, basic_lesson
from dueling.lessons.exercises import Exercise, Lesson
from dueling.lessons.from_movement import formula_lesson
from dueling.lessons.kit import Kit
from dueling.lessons.models import Progress
from dueling.traditions.queries import all_traditions
from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_as_seen, get_formula


@dataclass(frozen=True)
class Listing:
    """A lesson as a list shows it."""

    key: str
    title: str
    gist: str
    icon: str
    is_formula: bool
    steps_done: int
    is_finished: bool


def kit_of(campaign: Campaign) -> Kit:
    commons = [formula.card() for formula in campaign.formulas.filter(Formula.COMMON)]
    rate = "" if campaign.mana_rate == 1 else f" times {campaign.mana_rate.normalize():f}"
    budget = f"your full {campaign.bones_term}, or your full {campaign.mana_term}{rate}"
    ways = {each.name: each.tradition for each in all_traditions(campaign) if not each.is_retired}
    return Kit(commons, budget, ways)


def get_lesson(viewer: Viewer, lesson: str = "", code: str = "") -> Lesson:
    """A basic lesson by its key, or that of a formula as the viewer knows it or last met it."""
    if code:
        return formula_lesson(get_formula(viewer, code).card())
    if lesson not in BASICS:
        raise NotFound("lesson")
    return basic_lesson(kit_of(viewer.campaign), lesson)


def get_step(lesson: Lesson, step: int) -> Exercise:
    """Steps count from 1."""
    if not 1 <= step <= len(lesson.steps):
        raise NotFound("step")
    return lesson.steps[step - 1]


def step_to_resume(viewer: Viewer, lesson: Lesson) -> int:
    rows = Progress.objects.filter(member=viewer.member, lesson=lesson.key)
    row = rows.filter(movement=lesson.movement, is_finished=False).first()
    return min(row.steps_done + 1, len(lesson.steps)) if row else 1


def lessons_for(viewer: Viewer) -> list[Listing]:
    """The basic lessons in order, and then one for each formula that the viewer may see."""
    rows = {(r.lesson, r.movement): r for r in Progress.objects.filter(member=viewer.member)}

    def listing(key: str, title: str, gist: str, icon: str, movement: str = "") -> Listing:
        row = rows.get((key, movement), Progress(steps_done=0, is_finished=False))
        return Listing(key, title, gist, icon, bool(movement), row.steps_done, row.is_finished)

    # What was learned or met comes before what everyone knows.
    formulas = sorted(formulas_as_seen(viewer), key=lambda formula: formula.is_common)
    return [
        *(listing(key, basic.title, basic.gist, basic.icon) for key, basic in BASICS.items()),
        *(listing(f.code, f.name, f"{f.rarity} {f.type}", f.icon, f.movement) for f in formulas),
    ]


def is_newcomer(viewer: Viewer) -> bool:
    """Whether they have finished neither a real duel nor the basic lessons."""
    member = viewer.member
    finished = Progress.objects.filter(member=member, lesson__in=BASICS, is_finished=True)
    duels = campaign_duels(viewer.campaign, running=False)
    own = duels.filter(Q(white__player=member) | Q(black__player=member))
    return not own.exists() and finished.count() < len(BASICS)
