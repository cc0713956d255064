"""Duels that phones send. Each counts once, and one that cannot is kept for a referee."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from dueling import rules
from dueling.duels.queries import partiality, require_impartial
from dueling.offline.comparison import SUMMARIES, Comparison
from dueling.offline.models import PhoneCopy
from dueling.offline.queries import conflicts, get_copy
from dueling.offline.sent import SentDuel
from dueling.offline.services.counting import count, mark
from dueling.offline.steps import moves_in
from dueling.table.sides import SIDES
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import find_character

MOST_CONFLICTS = 100
# A phone that says that it played longer ago than this has had its clock changed.
LONGEST_DELAY = timedelta(days=30)


@dataclass(frozen=True, kw_only=True)
class Sending:
    """One revision of a phone's duel. Its times are by the phone's clock."""

    id: UUID
    revision: int
    content: SentDuel
    started_at: datetime
    ended_at: datetime | None
    sent_at: datetime

    def by_our_clock(self, moment: datetime | None, now: datetime) -> datetime | None:
        if moment is None or not timedelta(0) <= self.sent_at - moment <= LONGEST_DELAY:
            return None
        return now - (self.sent_at - moment)


@writing()
def receive(viewer: Viewer, sending: Sending) -> PhoneCopy:
    """Count a duel, or keep it as a conflict. A revision that is not new changes nothing."""
    viewer.require(Role.REFEREE)
    _check(sending.content)
    content, now = asdict(sending.content), timezone.now()
    copy = PhoneCopy.objects.filter(uuid=sending.id).first()
    if copy is None:
        if not (sending.content.steps or sending.content.duel):
            raise Invalid.field("steps", "A duel that is new to the site needs at least one.")
        copy = PhoneCopy(uuid=sending.id, campaign=viewer.campaign, sender=viewer.member)
    elif copy.sender != viewer.member:
        raise Conflict("operation_reused", "Another referee has sent a duel under this id.")
    elif sending.revision < copy.revision or _is_repeat(copy, sending):
        return copy
    for side in SIDES:
        named = content[side]["character"]
        # A merge, or a referee, may have said since who that is.
        if not (copy.duelist(side) and copy.content[side]["character"] == named):
            setattr(copy, side, find_character(viewer.campaign, UUID(named)))
    copy.revision, copy.content, copy.received_at = sending.revision, content, now
    copy.started_at = sending.by_our_clock(sending.started_at, now)
    copy.ended_at = sending.by_our_clock(sending.ended_at, now)
    copy.was_partial = partiality(viewer, *copy.duelists) is not None
    _count_or_keep(viewer, copy)
    return copy


@writing()
def name_duelists(viewer: Viewer, copy: PhoneCopy, named: Mapping[str, Character]) -> PhoneCopy:
    """Say, by side, who the missing duelists are. It counts if nothing else is amiss."""
    copy = get_copy(viewer, copy.uuid)
    require_conflict(copy)
    for side in SIDES:
        character = named.get(side)
        if (character is None) == (copy.duelist(side) is None):
            raise Invalid.field(side, "Choose just the duelists whom the site does not have.")
        if character and character in copy.duelists:
            raise Invalid.field(side, f"{character} cannot play both sides.")
        if character:
            require_impartial(viewer, character)
            setattr(copy, side, character)
            copy.was_partial |= character.player_id == copy.sender_id
    viewer.audit("phone_copy.named", copy, f"Named the duelists of {copy}, from a phone")
    _count_or_keep(viewer, copy)
    return copy


def require_conflict(copy: PhoneCopy) -> None:
    if not copy.is_conflict:
        raise Conflict("already_settled", f"That has been settled already. {copy.message}")


def _check(sent: SentDuel) -> None:
    if any("status" not in step for step in sent.steps[len(moves_in(sent.steps)) :]):
        raise Invalid.field("steps", "Nothing but a ruling can follow a result.")
    try:
        rules.Duel(sent.record.setup)
    except (rules.RecordError, rules.Refusal) as error:
        raise Invalid.field("setup", f"This cannot be read: {error}.") from error


def _is_repeat(copy: PhoneCopy, sending: Sending) -> bool:
    """Other cards matter only to a conflict, since a phone forgets hands once it has sent them."""
    if sending.revision != copy.revision:
        return False
    new, old = sending.content, copy.sent
    return new == old if copy.is_conflict else new.steps == old.steps


def _count_or_keep(viewer: Viewer, copy: PhoneCopy) -> None:
    # No grimoire is read for a partial sender, or the answer would test their guess at a card.
    codes = ["partial"]
    if not copy.was_partial:
        comparison = Comparison(viewer, copy)
        codes = [fault.code for fault in comparison.faults]
        if not codes:
            count(viewer, comparison)
            return
    summary = " ".join(SUMMARIES[code] for code in dict.fromkeys(codes))
    if not copy.is_conflict:
        if conflicts(viewer).filter(sender=copy.sender).count() >= MOST_CONFLICTS:
            message = f"{MOST_CONFLICTS} of your duels wait to be settled. Settle some first."
            raise Conflict("too_many_conflicts", message)
        viewer.audit("phone_copy.kept", copy, f"{copy}, from a phone, is not counted. {summary}")
    mark(copy, PhoneCopy.State.CONFLICT, f"Not counted yet. {summary}")
