"""A referee's decision about a copy that conflicts. The copy itself is always kept."""

from dueling.duels.services import end_duel
from dueling.offline.choices import FRIENDLY, GAME, PHONE, RULE, Dispute
from dueling.offline.models import PhoneCopy, TakenDuel
from dueling.offline.queries import get_copy
from dueling.offline.services import counting
from dueling.offline.services.receiving import require_conflict
from dueling.offline.services.taking import hand_back
from dueling.records.imports import open_record
from dueling.rules.status import Status
from dueling.rules.strict_json import UnreadableError
from dueling.table.sides import SIDES
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer

VERDICTS = (*SIDES, "draw", "void")


@writing()
def settle(
    viewer: Viewer, copy: PhoneCopy, version: str, choice: str, verdict: str = "", reason: str = ""
) -> PhoneCopy:
    """Carry out one of the choices that were shown with `version`. A ruling needs the last two."""
    copy = get_copy(viewer, copy.uuid)
    require_conflict(copy)
    dispute = Dispute(viewer, copy)
    if version != dispute.version:
        raise Conflict("stale", "The site or the phone has changed since you looked. Look again.")
    labels = {each.key: each.label for each in dispute.choices}
    if choice not in labels:
        raise Invalid.field("choice", f"Choose one of {', '.join(labels)}.")
    if choice in (PHONE, GAME):
        counting.count(viewer, dispute.ruled if choice == GAME else dispute.comparison)
    else:
        deed = "kept what the site has."
        if choice == RULE:
            deed = _rule(viewer, dispute, verdict, reason)
        _take_off_phone(viewer, dispute)
        if choice == FRIENDLY:
            deed = _keep_as_friendly(viewer, dispute)
        counting.mark(copy, PhoneCopy.State.SETTLED, f"{viewer.member} {deed}")
    summary = f"{copy}, from {copy.sender}'s phone: chose “{labels[choice]}”"
    viewer.audit("phone_copy.settled", copy, summary)
    return copy


def _rule(viewer: Viewer, dispute: Dispute, verdict: str, reason: str) -> str:
    """`verdict` goes by the phone's colours, which may not be the site's."""
    if verdict not in VERDICTS:
        raise Invalid.field("verdict", "Say who wins, or that it is drawn or void.")
    copy, game = dispute.copy, counting.open_place(viewer, dispute.ruled)
    victor = copy.duelist(verdict) if verdict in SIDES else None
    winner = next((side for side in SIDES if game.duel.duelist(side) == victor), None)
    status, was_over = Status.VOID if verdict == "void" else Status.RULING, game.duel.is_over
    duel = end_duel(viewer, game.duel, game.log.number, status, winner, reason)
    if not was_over:
        counting.backdate_end(copy, duel)
    if copy.duel_id != duel.pk:
        copy.duel, copy.counted_steps = duel, None
    return f"gave a ruling: {duel.summary}."


def _keep_as_friendly(viewer: Viewer, dispute: Dispute) -> str:
    copy, comparison = dispute.copy, dispute.comparison
    (white, black), earlier = copy.duelists, comparison.game
    if earlier and comparison.is_own_record:
        reason = "A later record from the same phone replaces it"
        end_duel(viewer, earlier.duel, earlier.log.number, Status.VOID, None, reason)
    setup, origin = comparison.sent.record.setup, f"from {copy.sender}'s phone"
    try:
        game = open_record(viewer, white, black, setup, origin, phone_copy=str(copy.uuid))
    except UnreadableError as error:
        raise Conflict("cannot_be_kept", f"This cannot be stored as a duel: {error}.") from error
    counting.backdate_start(copy, game.duel)
    copy.duel = counting.write_steps(viewer, copy, game, comparison.on_phone)
    copy.counted_steps = comparison.sent.steps
    return "kept it as a friendly record."


def _take_off_phone(viewer: Viewer, dispute: Dispute) -> None:
    """The site's duel will not go on from that phone."""
    duel, copy = dispute.comparison.duel, dispute.copy
    is_theirs = {*dispute.comparison.duelists} == {*copy.duelists}
    if duel and is_theirs and TakenDuel.objects.filter(duel=duel, referee=copy.sender).exists():
        hand_back(viewer, duel)
