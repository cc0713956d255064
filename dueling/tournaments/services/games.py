"""Deciding single games. A referee never decides their own."""

from dueling.challenges import services as challenges
from dueling.duels.queries import partiality, require_impartial
from dueling.rules.status import Status
from dueling.table.changes import check_reason
from dueling.tournaments.formats.games import GameOutcome
from dueling.tournaments.models import Pairing, Tournament
from dueling.tournaments.queries import TournamentState, get_pairing, get_state
from dueling.tournaments.services import common
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer

_WINNERS = {"white": "white", "draw": None, "black": "black"}
_AWARDS = {"white_awarded": "white", "black_awarded": "black", "double_forfeit": "neither"}
RESULTS = (*_WINNERS, *_AWARDS)


@writing()
def enter_result(viewer: Viewer, pairing: Pairing, result: str, reason: str = "") -> Pairing:
    """Record a game's result. One that was played becomes a duel; a forfeit or decision not."""
    state, pairing = _at_table(viewer, pairing)
    if result not in RESULTS:
        raise Invalid.field("result", f"Choose one of {', '.join(RESULTS)}.")
    check_reason(reason)
    may_decide = state.tournament.is_knockout and pairing.outcome == GameOutcome.DRAW
    if pairing.award:
        raise Conflict("already_decided", f"{pairing} has been decided already.")
    if pairing.has_duel and not (pairing.is_untouched or (may_decide and result in _AWARDS)):
        message = f"{pairing} has moves or a result already. Rule on it from its board."
        raise Conflict("already_played", message)
    if result in _WINNERS:
        _report(viewer, pairing, _WINNERS[result], reason)
        return pairing
    if may_decide and not reason:
        raise Invalid.field("reason", "Deciding a drawn game needs a reason.")
    common.void_untouched(viewer, pairing, reason or "Forfeited")
    common.award(viewer, pairing, _AWARDS[result], reason)
    winners = {"white": pairing.white, "black": pairing.black}
    words = f"{pairing} is awarded to {winners.get(pairing.award, 'neither')}. {reason}".strip()
    common.announce(viewer, state.tournament, "awarded", words)
    return pairing


def _report(viewer: Viewer, pairing: Pairing, winner: str | None, reason: str) -> None:
    if not (pairing.challenge and pairing.is_untouched):
        raise Conflict("not_paired", f"{pairing} is void. Pair it again, or give a forfeit.")
    pairing.challenge = challenges.waive(viewer, pairing.challenge, "Only its result was entered")
    assert pairing.duel
    common.end_duel(viewer, pairing.duel, Status.REPORTED, winner, reason)


@writing()
def take_back_award(viewer: Viewer, pairing: Pairing) -> Pairing:
    """Undo a forfeit or a decision, so that the game is to be played after all."""
    state, pairing = _at_table(viewer, pairing)
    if not pairing.award:
        raise Conflict("not_awarded", f"{pairing} has no forfeit or decision to take back.")
    pairing.award = pairing.reason = ""
    pairing.save(update_fields=["award", "reason"])
    if not pairing.has_duel:
        if absent := next((entry for entry in pairing.entries if entry.is_absent), None):
            raise Conflict("absent", f"{absent} has left the tournament. Enter them again first.")
        # A void duel keeps its pairing, until a referee pairs the game again.
        if not pairing.duel:
            common.seat(viewer, pairing)
    common.announce(viewer, state.tournament, "unawarded", f"{pairing} is undecided again.")
    return pairing


@writing()
def waive_games(viewer: Viewer, tournament: Tournament, version: int, reason: str) -> Tournament:
    """Open every waiting game with no Praxis, except the viewer's own and any kept apart."""
    viewer.require(Role.REFEREE)
    state = get_state(viewer, tournament.uuid)
    check_reason(reason)
    if not reason.strip():
        raise Invalid.field("reason", "A waiver needs a reason.")
    if version != state.version:
        raise Conflict("stale", "Games were paired since you looked, so none was opened.")
    waiting = [
        pairing.challenge
        for pairing in state.pairings
        if pairing.challenge
        and pairing.is_waiting
        and not pairing.hold_up
        and not state.keeps_apart(pairing.entries)
        and not partiality(viewer, *pairing.characters)
    ]
    if not waiting:
        raise Conflict("nothing_to_open", "No game that you may referee is waiting to open.")
    for challenge in waiting:
        challenges.waive(viewer, challenge, reason)
    words = (
        f"The {viewer.campaign.praxis_term} was waived for {len(waiting)} of its games: {reason}"
    )
    return common.announce(viewer, state.tournament, "waived", words)


def _at_table(viewer: Viewer, pairing: Pairing) -> tuple[TournamentState, Pairing]:
    viewer.require(Role.REFEREE)
    state = get_state(viewer, pairing.tournament.uuid)
    pairing = get_pairing(state, pairing.uuid)
    require_impartial(viewer, *pairing.characters)
    # A game that outlasts an early end still counts, so it can still be decided.
    if not pairing.has_duel:
        common.require_not_stopped(state)
    if pairing.is_set_aside:
        raise Conflict("set_aside", f"{pairing} was set aside and paired again.")
    if pairing.black is None:
        raise Conflict("bye", "A bye has no result to enter.")
    return state, pairing
