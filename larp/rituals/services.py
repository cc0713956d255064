"""Casting. It is recorded for all who take part or for none, and for nobody without consent."""

from collections.abc import Sequence

from django.utils import timezone

from larp.campaigns.days import current_day
from larp.campaigns.feed import publish
from larp.campaigns.viewer import Viewer
from larp.characters.models import Character
from larp.characters.queries import get_character, plays
from larp.core.refusals import Conflict, Invalid
from larp.core.transactions import writing
from larp.core.validation import save_valid
from larp.ledger.balances import balances_of_all
from larp.ledger.models import FATIGUE, Entry, Stock
from larp.ledger.services import append, append_reversal, require_active
from larp.paper.tallies import absorb_late_spend
from larp.rituals.models import Casting, Ritual, Share
from larp.rituals.queries import (
    get_casting,
    get_ritual,
    possible_leaders,
    records_for_all,
    ritualists,
    undo_refusal,
)


@writing()
def cast(
    viewer: Viewer,
    ritual: Ritual,
    leader: Character,
    outcome: str = Casting.Outcome.SUCCESS,
    note: str = "",
    assistants: Sequence[tuple[Character, int]] = (),
) -> Casting:
    """Each assistant comes with the Fatigue that they take on, and the leader takes the rest.

    It is recorded at once if the viewer may speak for everyone, and otherwise waits for them.
    """
    ritual = get_ritual(viewer, ritual.uuid)
    if not viewer.is_referee:
        get_character(viewer, leader.uuid)
    if not possible_leaders(viewer).filter(pk=leader.pk).exists():
        raise Invalid.field("leader", "The leader must be an active ritualist who may lead.")
    _check_assistants(viewer, ritual, leader, assistants)
    if outcome == Casting.Outcome.BACKLASH and not note:
        raise Invalid.field("note", "Say what the backlash was.")
    casting = Casting(
        ritual=ritual,
        leader=leader,
        game_day=current_day(viewer.campaign),
        bones_needed=ritual.bones_needed,
        activations=ritual.activations,
        outcome=outcome,
        note=note,
        entered_by=viewer.member,
    )
    save_valid(casting)
    remainder = ritual.fatigue_cost - sum(fatigue for _, fatigue in assistants)
    for character, fatigue in [(leader, remainder), *assistants]:
        Share.objects.create(casting=casting, character=character, fatigue=fatigue)
    return _agree(viewer, casting)


@writing()
def consent(viewer: Viewer, casting: Casting) -> Casting:
    """Agree for the viewer's own characters, or as staff for all. The last consent records it."""
    return _agree(viewer, _waiting(viewer, casting))


@writing()
def cancel(viewer: Viewer, casting: Casting) -> Casting:
    """Decline, or withdraw the request. Nobody is charged."""
    return _move_to(viewer, _waiting(viewer, casting), Casting.State.CANCELLED)


@writing()
def undo(viewer: Viewer, casting: Casting) -> Casting:
    """Give everyone their Fatigue back. Refused once an activation has been used."""
    casting = get_casting(viewer, casting.uuid)
    if refusal := undo_refusal(viewer, casting):
        raise refusal
    for entry in casting.entries.all():
        append_reversal(viewer, entry, str(casting.ritual))
    return _move_to(viewer, casting, Casting.State.UNDONE)


def _check_assistants(
    viewer: Viewer, ritual: Ritual, leader: Character, assistants: Sequence[tuple[Character, int]]
) -> None:
    pks = {character.pk for character, _ in assistants} - {leader.pk}
    if assistants and not ritual.is_cooperative:
        raise Invalid.field("assistants", f"{ritual} is cast alone.")
    if ritualists(viewer).filter(pk__in=pks).count() != len(assistants):
        raise Invalid.field(
            "assistants", "Assistants are active ritualists other than the leader, each named once."
        )
    taken = [fatigue for _, fatigue in assistants]
    if min(taken, default=0) < 0 or sum(taken) > ritual.fatigue_cost:
        term = viewer.campaign.fatigue_term
        raise Invalid.field(
            "assistants", f"Assistants can share from 0 to {ritual.fatigue_cost} {term} in all."
        )


def _waiting(viewer: Viewer, casting: Casting) -> Casting:
    casting = get_casting(viewer, casting.uuid)
    if casting.state != Casting.State.ASKED:
        raise Conflict("not_waiting", f"That casting is already {casting.state}.")
    return casting


def _agree(viewer: Viewer, casting: Casting) -> Casting:
    shares = list(Share.objects.filter(casting=casting).select_related("character"))
    is_impartial = records_for_all(viewer, shares)
    for share in shares:
        is_npc = share.character.player_id is None
        if is_impartial or plays(viewer, share.character) or (viewer.is_referee and is_npc):
            share.is_agreed = True
            share.save(update_fields=["is_agreed"])
    if not all(share.is_agreed for share in shares):
        return _move_to(viewer, casting, Casting.State.ASKED)
    _record(viewer, casting, shares)
    return _move_to(viewer, casting, Casting.State.RECORDED)


def _record(viewer: Viewer, casting: Casting, shares: Sequence[Share]) -> None:
    ritual, day, campaign = casting.ritual, casting.game_day, viewer.campaign
    # Consent can come after a paper card that already shows the Fatigue has been tallied.
    for share in shares:
        absorb_late_spend(viewer, share.character, FATIGUE, day, share.fatigue, casting.at)
    balances = balances_of_all([share.character for share in shares], day)
    available = sum(each[FATIGUE].available for each in balances.values())
    if available < casting.bones_needed:
        raise Conflict(
            "too_few_bones",
            f"{ritual} needs {casting.bones_needed} {campaign.bones_term} available, and there "
            f"are {available}: {casting.bones_needed - available} short.",
        )
    is_success = casting.outcome == Casting.Outcome.SUCCESS
    reason = ritual.name if is_success else f"{ritual}, backlash: {casting.note}"
    kind, pool = Entry.Kind.RITUAL, balances[casting.leader_id][FATIGUE].pool
    for share in shares:
        require_active(share.character)
        if share.fatigue:
            casting.entries.add(
                append(viewer, share.character, pool, day, kind, share.fatigue, reason)
            )
    if is_success and casting.activations:
        prepared = Stock.objects.create(
            holder=casting.leader,
            kind=Stock.PREPARED,
            name=ritual.name,
            description=ritual.description,
            capacity=casting.activations,
            only_on=day if campaign.prepared_expire else None,
        )
        casting.entries.add(
            append(viewer, casting.leader, prepared, day, kind, casting.activations, "Prepared")
        )


def _move_to(viewer: Viewer, casting: Casting, state: Casting.State) -> Casting:
    if state == Casting.State.RECORDED:
        # The time to undo runs from the last consent.
        casting.at = timezone.now()
    casting.state = state
    casting.save(update_fields=["state", "at"])
    casters = Share.objects.filter(casting=casting).values_list("character__uuid", flat=True)
    publish(viewer.campaign.pk, *casters)
    viewer.audit(
        f"casting.{state}", casting, f"{casting} ({casting.outcome}): {state.label.lower()}"
    )
    return casting
