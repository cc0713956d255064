"""Writing BGAs. A draft needs no slot and may be incomplete, so nothing typed is ever refused."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.base.validation import assign, require_valid
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.models import Event
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.downtime.access import acting_for, get_bga
from larp.campaign.downtime.lessons import can_teach
from larp.campaign.downtime.models import Bga, Slot
from larp.campaign.downtime.projects import possible_partners, projects_of
from larp.campaign.downtime.slots import slot_for
from larp.campaign.downtime.subjects import may_name, require_nameable
from larp.campaign.learning.queries import has_learned

CONTENTS = ("kind", "text", "project", "partner", "subject")


@writing()
def write_bga(
    viewer: Viewer,
    character: Character,
    contents: Mapping[str, Any],
    *,
    send: bool = True,
    event: Event | None = None,
) -> Bga:
    """A new BGA, from its player or from staff on their behalf. `event` says whose slot to take."""
    character = acting_for(viewer, character.uuid)
    if not send and not plays(viewer, character):
        raise Forbidden("Only a character's own player keeps drafts.")
    return _save(viewer, Bga(character=character), contents, send, event)


def check_sendable(viewer: Viewer, bga: Bga, contents: Mapping[str, Any]) -> None:
    """Fill in a BGA, and raise a Refusal unless it needs only a slot. It saves nothing."""
    _fill_in(viewer, bga, contents)
    _check_complete(bga)


def send_checked(viewer: Viewer, bga: Bga, slot: Slot) -> None:
    """Send a BGA, inside the write in which `check_sendable` passed it and its slot was found."""
    bga.state, bga.event_id, bga.revision = Bga.State.SENT, slot.event_id, bga.revision + 1
    bga.sent_by, bga.sent_at = viewer.member, timezone.now()
    bga.save()
    slot.bga = bga
    slot.save()
    term = viewer.campaign.bga_term
    viewer.audit("bga.sent", bga.character, f"Sent one {term} for {bga.character}")


@writing()
def rewrite_draft(
    viewer: Viewer, bga: Bga, contents: Mapping[str, Any], *, send: bool = True
) -> Bga:
    bga = _own_draft(viewer, bga)
    # Staff may have named one before it was taken back, and the pupil is not to learn which.
    if bga.subject and not may_name(viewer, bga.subject):
        bga.subject = None
    return _save(viewer, bga, contents, send, None)


@writing()
def discard_draft(viewer: Viewer, bga: Bga) -> Bga:
    bga = _own_draft(viewer, bga)
    bga.effects.all().delete()
    bga.state = Bga.State.DISCARDED
    bga.save()
    return bga


@writing()
def take_back(viewer: Viewer, bga: Bga) -> Bga:
    """Make it a draft again while its window is open. Any verdict on it so far is void."""
    bga = _own(viewer, bga)
    if bga.state == Bga.State.DRAFT:
        return bga
    if not can_take_back(viewer, bga):
        raise Conflict("too_late", "It has been answered or its window has closed, so it stands.")
    Slot.objects.filter(bga=bga).update(bga=None)
    bga.state, bga.verdict, bga.held_because = Bga.State.DRAFT, "", ""
    bga.save()
    term = viewer.campaign.bga_term
    viewer.audit("bga.taken_back", bga.character, f"Took back one {term} of {bga.character}")
    return bga


def can_take_back(viewer: Viewer, bga: Bga) -> bool:
    is_waiting = bga.state == Bga.State.SENT and plays(viewer, bga.character)
    return is_waiting and bga.slot.closes_on >= viewer.campaign.today


@writing()
def mark_read(viewer: Viewer, bga: Bga) -> Bga:
    bga = _own(viewer, bga)
    if bga.state == Bga.State.RELEASED and not bga.is_read:
        bga.is_read = True
        bga.save()
        publish(viewer.campaign.pk, bga.character.uuid)
    return bga


def _own(viewer: Viewer, bga: Bga) -> Bga:
    bga = get_bga(viewer, bga.uuid)
    if not plays(viewer, bga.character):
        raise Forbidden(f"This is for the player of {bga.character}.")
    return bga


def _own_draft(viewer: Viewer, bga: Bga) -> Bga:
    bga = _own(viewer, bga)
    if bga.state != Bga.State.DRAFT:
        raise Conflict("already_sent", "This has already been sent, so it was not changed.")
    return bga


def _save(
    viewer: Viewer, bga: Bga, contents: Mapping[str, Any], send: bool, event: Event | None
) -> Bga:
    if send:
        check_sendable(viewer, bga, contents)
        send_checked(viewer, bga, slot_for(viewer, bga.character, event))
    else:
        _fill_in(viewer, bga, contents)
        bga.save()
    return bga


def _fill_in(viewer: Viewer, bga: Bga, contents: Mapping[str, Any]) -> None:
    assign(bga, contents, CONTENTS)
    if bga.kind != Bga.Kind.RESEARCH:
        bga.project = None
    if not bga.is_lesson:
        bga.partner = bga.subject = None
    _check_names(viewer, bga)
    require_valid(bga)


def _check_names(viewer: Viewer, bga: Bga) -> None:
    # A project with no id is one that an import is about to start for them.
    if bga.project_id and not projects_of(bga.character).filter(pk=bga.project_id).exists():
        raise Invalid.field("project", f"Choose a project that {bga.character} is working on.")
    if bga.subject:
        require_nameable(viewer, bga.subject)
    partner = bga.partner
    if partner and (
        partner == bga.character or not possible_partners(viewer).filter(pk=partner.pk).exists()
    ):
        raise Invalid.field("partner", "Choose another active character who has a player.")


def _check_complete(bga: Bga) -> None:
    character = bga.character
    if not character.is_active:
        raise Conflict("inactive_character", f"{character} is {character.status}, so cannot act.")
    if bga.kind == Bga.Kind.RESEARCH:
        if bga.project is None:
            raise Invalid.field("project", "Choose a project, or start one first.")
    elif bga.is_lesson:
        _check_lesson(bga)
    elif not bga.text.strip():
        raise Invalid.field("text", f"Say what {character} does or asks.")


def _check_lesson(bga: Bga) -> None:
    """Check a lesson against what the sender knows alone, so as to betray nothing of another."""
    if bga.partner is None:
        raise Invalid.field("partner", "Choose who is on the other side of the lesson.")
    character, subject = bga.character, bga.subject
    if bga.kind == Bga.Kind.TEACH and not can_teach(bga):
        kind = subject.kind if subject else "formula, ritual, spell or skill"
        raise Invalid.field("subject", f"Choose a {kind} that {character} knows.")
    if bga.kind == Bga.Kind.LEARN and subject and has_learned(character, subject):
        raise Invalid.field("subject", f"{character} already knows {subject.mention}.")
