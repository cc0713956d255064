"""Every duel, played again from its opening under today's rules."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from dueling import rules
from dueling.duels.loaded import LoadedBoard
from dueling.duels.models import Duel
from dueling.practice.models import Practice
from dueling.table.kinds import PLAY, POSITION, RESULT, START
from dueling.table.snapshot import Snapshot
from larp.base.progress import with_progress
from larp.base.refusals import Refusal
from larp.campaign.campaigns.models import Campaign
from larp.campaign.matches.replay import fault_of, first_fault
from larp.campaign.matches.steps import Step


def duel_differences(campaign: Campaign) -> Iterator[str]:
    duels: list[Duel | Practice] = [
        *Duel.objects.filter(campaign=campaign).select_related("white", "black"),
        *Practice.objects.filter(campaign=campaign),
    ]
    for duel in with_progress(duels, len(duels), "Replaying duels"):
        if fault := fault_of(partial(_first_fault, duel), rules.RecordError, rules.Refusal):
            kind = "practice duel" if isinstance(duel, Practice) else "duel"
            yield f"The {kind} of {duel} ({duel.uuid}): {fault}"


def _first_fault(duel: Duel | Practice) -> str | None:
    game = LoadedBoard(duel)
    if fault := first_fault(game.log, START, partial(_fault_in_action, game)):
        return fault
    stored, logged = (duel.status, duel.winner), (game.now.status, game.now.winner or "")
    if stored != logged:
        return f"it is listed as {_result(*stored)}, but its log ends in {_result(*logged)}."
    return None


def _fault_in_action(game: LoadedBoard, action: Step) -> str | None:
    try:
        replayed = _replay(game, action).to_json()
    except Refusal as refusal:
        return f"is refused. {refusal.message}"
    # The wording may be improved from one version to the next.
    del replayed["text"]
    if differing := [name for name, value in replayed.items() if action.effects[name] != value]:
        return f"replays to another {' and '.join(differing)} than is stored."
    return None


def _replay(game: LoadedBoard, action: Step) -> Snapshot:
    if action.kind == START:
        return Snapshot.of(rules.Duel(game.setup), "")
    if action.kind == PLAY:
        return game.try_action(action.data["action"])[1]
    if action.kind == POSITION:
        return game.try_position(action.data["position"])
    if action.kind == RESULT:
        return replace(game.now, status=action.data["status"], winner=action.data["winner"])
    raise ValueError(f"unknown kind of action: {action.kind}")


def _result(status: str, winner: str) -> str:
    return f"{status} for {winner}" if winner else status
