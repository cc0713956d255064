"""What is left to do before an event: for staff, and for one player."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from larp.base.words import counted, listed
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.models import Bga
from larp.campaign.events.services import event_at_hand
from larp.campaign.fields import kinds
from larp.campaign.fields.access import Rights
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import Answers, fields_of, waiting_proposals
from larp.campaign.paper.folders import (
    MOST_CHECKED_UNASKED,
    active_characters,
    changed_since_printed,
    lacking_cards,
)
from larp.campaign.registrations.models import Registration
from larp.campaign.registrations.queries import coming_to, expected_characters, yet_to_answer

_MOST_NAMED = 8


@dataclass(frozen=True)
class Task:
    text: str
    # The page on which it is done, if there is one.
    route: str = ""
    ids: tuple[UUID, ...] = ()


def tasks_for_staff(viewer: Viewer, event: Event) -> list[Task]:
    if not viewer.is_staff or event.state not in (Event.State.PLANNED, Event.State.OPEN):
        return []
    tasks = list(_about_registrations(viewer, event))
    # The rest is the campaign's, and is due only by its next event.
    if event == event_at_hand(viewer):
        if count := waiting_proposals(viewer).count():
            tasks.append(Task(f"Approve or refuse {counted(count, 'change')}", "field-approvals"))
        sent = Bga.objects.filter(character__campaign=viewer.campaign, state=Bga.State.SENT)
        if count := sent.count():
            tasks.append(
                Task(f"Answer and release {viewer.campaign.count_bgas(count)}", "bga-queue")
            )
        tasks += _about_papers(viewer, event)
    return tasks


def tasks_for_player(viewer: Viewer, registration: Registration | None) -> list[Task]:
    """What the viewer's own registration lacks."""
    if registration is None or not registration.is_coming:
        return []
    event, rights, tasks = registration.event, Rights(viewer), []
    if event.state not in (Event.State.PLANNED, Event.State.OPEN):
        return []
    form = (
        "edit-registration" if event.takes_registrations else "",
        (event.uuid, viewer.member.uuid),
    )
    if not registration.is_crew and not registration.playing:
        tasks.append(Task("Choose a character", *form))
    boxes = [each for each in _tick_boxes(viewer, event) if rights.reads(each, registration)]
    answers = Answers(boxes, [registration])
    for box in boxes:
        if answers.text(box, registration) != kinds.YES:
            task = Task(f"Not ticked yet: {box}")
            if rights.changes(box, registration):
                page = "player-private-fields" if box.is_private else "player-fields"
                where = form if box.is_of_registrations else (page, (viewer.member.uuid,))
                task = Task(task.text, *where)
            tasks.append(task)
    return tasks


def _about_registrations(viewer: Viewer, event: Event) -> Iterator[Task]:
    coming = coming_to(event.pk)
    page = ("registrations", (event.uuid,))
    if coming and event.takes_registrations and (count := yet_to_answer(event).count()):
        yield Task(f"Hear from {counted(count, 'player')} who may yet register", *page)
    if undecided := [each for each in coming if not each.is_crew and not each.playing]:
        yield Task(f"No character yet: {_names(undecided)}", *page)
    if owing := [each for each in coming if each.owed]:
        yield Task(f"Collect {sum(each.owed for each in owing)} from {_names(owing)}", *page)
    boxes = [each for each in _tick_boxes(viewer, event) if not each.is_private]
    answers = Answers(boxes, coming)
    for box in boxes:
        if lacking := [each for each in coming if answers.text(box, each) != kinds.YES]:
            yield Task(f"{box} is not ticked for {_names(lacking)}", "event-lists", (event.uuid,))


def _about_papers(viewer: Viewer, event: Event) -> Iterator[Task]:
    """Of many characters, it counts only those who have no card yet."""
    expected = expected_characters(event)
    characters = active_characters(viewer) if expected is None else expected
    is_quick = characters.count() <= MOST_CHECKED_UNASKED
    if is_quick:
        count = len(changed_since_printed(viewer, event, everyone=False))
    else:
        count = lacking_cards(event, characters).count()
    if count:
        yield Task(f"Print the papers of {counted(count, 'character')}", "event-pack")
    elif not is_quick and event.state == Event.State.PLANNED:
        yield Task("Before you leave, print any papers that have changed", "event-pack")


def _tick_boxes(viewer: Viewer, event: Event) -> list[Field]:
    fields = fields_of(viewer.campaign, event=event)
    return [each for each in fields if each.at_desk == Field.AtDesk.CHECK_IN]


def _names(registrations: list[Registration]) -> str:
    if len(registrations) > _MOST_NAMED:
        return f"{len(registrations)} people"
    return listed(str(each.player) for each in registrations)
