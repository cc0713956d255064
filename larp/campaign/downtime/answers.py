"""Answering BGAs, and releasing the answers. Nothing takes effect before its release."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import capfirst

from larp.base.bulk import save_all
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, save_valid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime import lessons, projects
from larp.campaign.downtime.access import get_bga_to_answer
from larp.campaign.downtime.effects.applying import apply_those_that_fit
from larp.campaign.downtime.effects.queries import effects_of_all
from larp.campaign.downtime.models import Bga, Effect, Project, Release, Segment, Slot
from larp.campaign.downtime.slots import fresh_deadline, in_words
from larp.campaign.games import games
from larp.campaign.learning.models import KINDS
from larp.campaign.learning.services import learn
from larp.campaign.mail.queue import Reason, queue_emails

JUDGEMENT = ("verdict", "answer", "notes")
_QUICK_RELEASE = 30


@writing()
def answer_bga(
    viewer: Viewer, bga: Bga, changes: Mapping[str, Any], revision: int | None = None
) -> Bga:
    """Set its `verdict`, `answer` or `notes`. Once it is released, only the notes can change."""
    bga = get_bga_to_answer(viewer, bga.uuid)
    if revision not in (None, bga.revision):
        raise Conflict("rewritten", "Its player has rewritten this. Read it again, then save.")
    is_answering = bool(changes.keys() - {"notes"})
    if is_answering and bga.state == Bga.State.RELEASED:
        raise Conflict("already_released", "This answer has been released, so it stands.")
    assign(bga, changes, JUDGEMENT)
    if is_answering:
        _check_verdict(viewer, bga)
        bga.answered_by, bga.answered_at = viewer.member, timezone.now()
    save_valid(bga)
    # Not how: its player may be on the staff, and read the log.
    term = viewer.campaign.bga_term
    viewer.audit("bga.answered", bga.character, f"Worked on one {term} of {bga.character}")
    return bga


def ready_to_release(viewer: Viewer, answered_by: datetime | None = None) -> QuerySet[Bga]:
    """For services and counts: it includes what the viewer may not read.

    An accepted half of a lesson is held back until the other half is accepted too.
    """
    viewer.require(Role.STAFF)
    sent = Bga.objects.filter(character__campaign=viewer.campaign, state=Bga.State.SENT)
    answered = sent.exclude(verdict="").filter(answered_at__lte=answered_by or timezone.now())
    answered = answered.select_related("character__player", *KINDS)
    halves = list(answered.filter(kind__in=Bga.LESSON_KINDS, verdict=Bga.Verdict.ACCEPTED))
    paired = {half for pair in _lessons(halves) for half in pair}
    return answered.exclude(pk__in=[half.pk for half in halves if half not in paired])


def is_long_release(viewer: Viewer) -> bool:
    """Whether so many answers wait that releasing them is work for a worker process."""
    return ready_to_release(viewer).count() > _QUICK_RELEASE


@writing()
def release_answers(viewer: Viewer, answered_by: datetime | None = None) -> Release:
    """Show players every answer given by that time, and carry out what was accepted.

    An answer whose effects do not fit stays unreleased, and has the reason in `held_because`.
    """
    ready = list(ready_to_release(viewer, answered_by))
    if not ready:
        raise Conflict("nothing_to_release", "No answer is ready to release.")
    bgas = _apply_effects(viewer, ready)
    for teaching, learning in _lessons(bgas):
        _teach(viewer, teaching, learning)
    research = [bga for bga in bgas if bga.project_id and _is_accepted(bga)]
    for project in Project.objects.filter(pk__in=[bga.project_id for bga in research]):
        _advance(viewer, project, [bga for bga in research if bga.project_id == project.pk])
    release = Release.objects.create(campaign=viewer.campaign)
    refused = [bga for bga in bgas if not _is_accepted(bga)]
    _give_slots_back(viewer, refused)
    Effect.objects.filter(bga__in=refused).delete()
    for bga in bgas:
        bga.state, bga.release = Bga.State.RELEASED, release
    save_all(ready, ["state", "release", "effect", "held_because"])
    players = {bga.character.player for bga in bgas if bga.character.player}
    queue_emails(players, Reason.ANSWERS_RELEASED)
    for game in games():
        game.on_answers_released(bgas)
    summary = f"Released the answers to {viewer.campaign.count_bgas(len(bgas))}"
    viewer.audit("bga.released", None, summary)
    return release


def _apply_effects(viewer: Viewer, ready: Sequence[Bga]) -> list[Bga]:
    """Returns the answers that can go out. The halves of a lesson go together or not at all."""
    effects = effects_of_all([bga for bga in ready if _is_accepted(bga)])
    pairs = {half: pair for pair in _lessons(ready) for half in pair}
    units = dict.fromkeys(pairs.get(bga, (bga,)) for bga in ready)
    reasons = apply_those_that_fit(
        viewer, {unit: [each for bga in unit for each in effects[bga.pk]] for unit in units}
    )
    for unit in units:
        for bga in unit:
            bga.held_because = reasons.get(unit, "")
    return [bga for bga in ready if not bga.held_because]


def _is_accepted(bga: Bga) -> bool:
    return bga.verdict == Bga.Verdict.ACCEPTED


def _check_verdict(viewer: Viewer, bga: Bga) -> None:
    speaks_for_itself = _is_accepted(bga) and (bga.project or bga.is_lesson)
    if bga.verdict and not speaks_for_itself and not bga.answer.strip():
        raise Invalid.field("answer", "Tell the player what came of it, or why it is refused.")
    if not _is_accepted(bga):
        return
    if bga.project:
        projects.require_shaped(bga.project)
    if bga.is_lesson and lessons.other_half(bga) is None:
        message = f"{bga.partner} has not sent the {viewer.campaign.bga_term} for the other half."
        raise Conflict("half_a_lesson", message)
    if bga.kind == Bga.Kind.TEACH and not lessons.can_teach(bga):
        assert bga.subject is not None
        raise Conflict("cannot_teach", f"{bga.character} no longer knows {bga.subject.mention}.")


def _lessons(bgas: Sequence[Bga]) -> list[tuple[Bga, Bga]]:
    accepted = [bga for bga in bgas if bga.is_lesson and _is_accepted(bga)]
    return lessons.pair_up(lessons.without_unable_teachers(accepted))


def _teach(viewer: Viewer, teaching: Bga, learning: Bga) -> None:
    teacher, pupil, subject = teaching.character, learning.character, teaching.subject
    assert subject is not None
    learn(viewer, pupil, subject, f"Taught by {teacher}")
    teaching.effect = f"{teacher} has taught {subject.mention} to {pupil}."
    if subject.IS_BOUGHT:
        learning.effect = f"{pupil} has been taught {subject}, and may now buy it."
    else:
        learning.effect = f"{capfirst(subject.mention)} is in the {subject.BOOK} of {pupil}."


def _advance(viewer: Viewer, project: Project, bgas: Sequence[Bga]) -> None:
    """All of a release's segments go in before the project completes, so every one counts."""
    subject = project.subject
    assert subject is not None
    Segment.objects.bulk_create(Segment(project=project, character=bga.character) for bga in bgas)
    projects.complete_if_full(viewer, project)
    done = project.segments.count()
    for bga in bgas:
        if project.completed_at:
            # A find may have completed it while this waited.
            learn(viewer, bga.character, subject, projects.SOURCE)
            bga.effect = f"The research is complete: {bga.character} knows {subject.mention}."
        else:
            bga.effect = f"It adds a segment, which makes {done} of {project.length}."


def _give_slots_back(viewer: Viewer, bgas: Sequence[Bga]) -> None:
    """With a whole window ahead of each, since answers mostly come after the deadline."""
    slots = {slot.bga_id: slot for slot in Slot.objects.filter(bga__in=bgas)}
    term, deadline = viewer.campaign.bga_term, fresh_deadline(viewer.campaign)
    for bga in bgas:
        slot = slots[bga.pk]
        slot.bga, slot.closes_on = None, max(slot.closes_on, deadline)
        bga.effect = f"The {term} is given back, to use by {in_words(slot.closes_on)}."
    save_all(slots.values(), ["bga", "closes_on"])
