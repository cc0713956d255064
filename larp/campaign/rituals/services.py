"""Casting. It is recorded for all who take part or for none, and for nobody without consent."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from larp.base.refusals import Conflict, Forbidden, Invalid
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.base.words import listed
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character, plays
from larp.campaign.events.days import current_day
from larp.campaign.learning.queries import get_ability, knows, may_read
from larp.campaign.ledger.balances import balances_of_all
from larp.campaign.ledger.models import FATIGUE, Entry, Pool, Stock
from larp.campaign.ledger.services import append, append_reversal, require_active
from larp.campaign.notices.services import notify
from larp.campaign.paper.tallies import absorb_late_spend
from larp.campaign.rituals.models import Casting, Ritual, Share
from larp.campaign.rituals.queries import (
    get_casting,
    possible_leaders,
    records_for_all,
    ritualists,
    speaks_for,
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
    fatigue_cost: int | None = None,
) -> Casting:
    """Begin a casting. Each assistant takes on the Fatigue given, and the leader the rest.

    It is recorded at once if the viewer may speak for everyone, and otherwise waits for them.
    It is refused if the ritual no longer has the `fatigue_cost` that the viewer was shown.
    """
    ritual = get_ability(viewer, Ritual, ritual.uuid)
    if fatigue_cost not in (None, ritual.fatigue_cost):
        raise Conflict(
            "cost_changed",
            f"Staff have changed {ritual}. It now costs {ritual.fatigue_cost} "
            f"{viewer.campaign.fatigue_term}. Check the shares, and send it again.",
        )
    if not viewer.is_referee:
        get_character(viewer, leader.uuid)
    if not possible_leaders(viewer, ritual).filter(pk=leader.pk).exists():
        raise Invalid.field("leader", _why_no_leader(viewer, ritual, leader))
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
    shares = _shares_of(casting)
    return _agree(viewer, casting, shares, [s for s in shares if speaks_for(viewer, s, shares)])


@writing()
def consent(viewer: Viewer, casting: Casting, character: Character | None = None) -> Casting:
    """Agree to one character's share. The last consent records the casting.

    The character may be left out if the viewer has only one share to answer for.
    """
    casting = _waiting(viewer, casting)
    shares = _shares_of(casting)
    if character is None:
        chosen = [s for s in shares if not s.is_agreed and speaks_for(viewer, s, shares)]
        if len(chosen) > 1:
            names = listed(str(share.character) for share in chosen)
            raise Invalid.field("character", f"Say whose share you agree to: {names} have one.")
    else:
        chosen = [share for share in shares if share.character == character]
        if not chosen:
            raise Invalid.field("character", "That character takes no part in this casting.")
        if not speaks_for(viewer, chosen[0], shares):
            raise Forbidden(f"Only the player of {character} can agree to that share.")
    return _agree(viewer, casting, shares, chosen)


@writing()
def record_for_all(viewer: Viewer, casting: Casting) -> Casting:
    """Agree to every share, as a referee or member of staff who takes no part."""
    casting = _waiting(viewer, casting)
    shares = _shares_of(casting)
    if not records_for_all(viewer, shares):
        raise Forbidden("Only a referee or staff with no character in it can record it for all.")
    return _agree(viewer, casting, shares, shares)


@writing()
def cancel(viewer: Viewer, casting: Casting) -> Casting:
    """Decline, withdraw the request, or clear away one that has lapsed. Nobody is charged."""
    casting = _asked(viewer, casting)
    shares, state = _shares_of(casting), Casting.State.CANCELLED
    own = [share for share in shares if plays(viewer, share.character)]
    if _has_lapsed(viewer, casting):
        state, news = Casting.State.LAPSED, casting.lapse_in_words
    elif declining := next((share for share in own if not share.is_agreed), None):
        news = f"{declining.character} declined {casting}. Nobody was charged."
    else:
        who = own[0].character if own else viewer.member
        news = f"{who} called off {casting}. Nobody was charged."
    for share in shares:
        notify(viewer, share.character, f"casting.{state}", news)
    return _move_to(viewer, casting, state)


@writing()
def undo(viewer: Viewer, casting: Casting) -> Casting:
    """Give everyone their Fatigue back. Refused once an activation has been used."""
    casting = get_casting(viewer, casting.uuid)
    if refusal := undo_refusal(viewer, casting):
        raise refusal
    for entry in casting.entries.all():
        append_reversal(viewer, entry, str(casting.ritual))
    for share in _shares_of(casting):
        news = f"{viewer.member} undid {casting}. It costs nobody anything."
        notify(viewer, share.character, "casting.undone", news)
    return _move_to(viewer, casting, Casting.State.UNDONE)


def _why_no_leader(viewer: Viewer, ritual: Ritual, leader: Character) -> str:
    if ritual.is_secret and not (viewer.is_staff or plays(viewer, leader)):
        return f"{ritual} is secret, so only its leader's player or staff can enter a casting."
    if not knows(leader, ritual):
        return f"{leader} has not learned {ritual}, so cannot lead it."
    return "The leader must be an active ritualist who may lead."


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


def _asked(viewer: Viewer, casting: Casting) -> Casting:
    casting = get_casting(viewer, casting.uuid)
    if casting.state == Casting.State.LAPSED:
        raise Conflict("lapsed", casting.lapse_in_words)
    if casting.state != Casting.State.ASKED:
        raise Conflict("not_waiting", f"That casting is already {casting.state}.")
    return casting


def _waiting(viewer: Viewer, casting: Casting) -> Casting:
    casting = _asked(viewer, casting)
    if _has_lapsed(viewer, casting):
        raise Conflict("lapsed", casting.lapse_in_words)
    return casting


def _has_lapsed(viewer: Viewer, casting: Casting) -> bool:
    return casting.state_on(current_day(viewer.campaign)) == Casting.State.LAPSED


def _shares_of(casting: Casting) -> list[Share]:
    return list(Share.objects.filter(casting=casting).select_related("character", "agreed_by"))


def _agree(
    viewer: Viewer, casting: Casting, shares: Sequence[Share], chosen: Sequence[Share]
) -> Casting:
    """Agree to the chosen shares, and record the casting if no other is awaited."""
    for share in chosen:
        if refusal := _refusal_to_pay(viewer, casting, share):
            raise refusal
        if not share.is_agreed:
            _set_consent(share, viewer.member)
    if all(share.is_agreed for share in shares):
        # One who has spent since is asked again. Only their own player is told the figures.
        for share in (each for each in shares if each not in chosen):
            if refusal := _refusal_to_pay(viewer, casting, share):
                _set_consent(share, None)
                news = f"{casting}, is waiting for you again. {refusal.message}"
                notify(viewer, share.character, "casting.unpaid", news)
    if not all(share.is_agreed for share in shares):
        return _move_to(viewer, casting, Casting.State.ASKED)
    _record(viewer, casting, shares)
    return _move_to(viewer, casting, Casting.State.RECORDED)


def _set_consent(share: Share, member: Member | None) -> None:
    share.is_agreed, share.agreed_by = member is not None, member
    share.save(update_fields=["is_agreed", "agreed_by"])


def _refusal_to_pay(viewer: Viewer, casting: Casting, share: Share) -> Conflict | None:
    """Why the share could not be charged now. It is tried, and rolled back."""
    try:
        with transaction.atomic():
            _take_from_paper(viewer, casting, share)
            _charge(casting, share)
            transaction.set_rollback(True)
    except Conflict as refusal:
        return refusal
    return None


def _take_from_paper(viewer: Viewer, casting: Casting, share: Share) -> None:
    # Consent can come after a paper card that already shows the Fatigue has been tallied.
    absorb_late_spend(viewer, share.character, FATIGUE, casting.game_day, share.fatigue, casting.at)


def _charge(casting: Casting, share: Share) -> None:
    require_active(share.character)
    if share.fatigue:
        ritual, day = casting.ritual, casting.game_day
        is_success = casting.outcome == Casting.Outcome.SUCCESS
        reason = ritual.name if is_success else f"{ritual}, backlash: {casting.note}"
        pool = Pool.objects.get(campaign=ritual.campaign_id, key=FATIGUE)
        author, kind = _author(casting, share), Entry.Kind.RITUAL
        what = pool, day, kind, share.fatigue, reason
        casting.entries.add(append(author, share.character, *what, is_secret=ritual.is_secret))


def _author(casting: Casting, share: Share) -> Viewer:
    return Viewer.of(share.agreed_by or share.character.player or casting.entered_by)


def _record(viewer: Viewer, casting: Casting, shares: Sequence[Share]) -> None:
    if not knows(casting.leader, casting.ritual):
        raise Conflict("not_known", f"{casting.leader} no longer knows {casting.ritual}.")
    for share in shares:
        _take_from_paper(viewer, casting, share)
    _require_bones(viewer, casting, shares)
    for share in shares:
        _charge(casting, share)
        author = _author(casting, share)
        news = (
            f"{author.member} recorded {casting}. {share.character} took on {share.fatigue} "
            f"{viewer.campaign.fatigue_term}."
        )
        notify(author, share.character, "casting.recorded", news)
    if casting.outcome == Casting.Outcome.SUCCESS and casting.activations:
        day, uses = casting.game_day, casting.activations
        prepared = Stock.objects.create(
            holder=casting.leader,
            kind=Stock.PREPARED,
            name=casting.ritual.name,
            description=casting.ritual.description,
            capacity=uses,
            is_secret=casting.ritual.is_secret,
            only_on=day if viewer.campaign.prepared_expire else None,
        )
        # The leader's share is the first.
        author, kind = _author(casting, shares[0]), Entry.Kind.RITUAL
        casting.entries.add(append(author, casting.leader, prepared, day, kind, uses, "Prepared"))


def _require_bones(viewer: Viewer, casting: Casting, shares: Sequence[Share]) -> None:
    balances = balances_of_all([share.character for share in shares], casting.game_day)
    available = sum(each[FATIGUE].available for each in balances.values())
    needed = casting.bones_needed
    if available >= needed:
        return
    if not may_read(viewer, casting.ritual):
        term = viewer.campaign.bones_term
        raise Conflict(
            "too_few_bones", f"{casting.ritual} needs more {term} than its casters have."
        )
    # The sum would tell a player what another has.
    sees_all = viewer.is_referee or all(plays(viewer, share.character) for share in shares)
    found = f"there are {available}: {needed - available} short"
    raise Conflict(
        "too_few_bones",
        f"{casting.ritual} needs {needed} {viewer.campaign.bones_term} available, and "
        f"{found if sees_all else 'its casters have fewer'}.",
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
