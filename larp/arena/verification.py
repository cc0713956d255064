"""Every arena battle, played again from its opening with the faces that were rolled."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from larp.arena.battles.loaded import LoadedBattle
from larp.arena.battles.models import Battle
from larp.arena.battles.queries import campaign_battles
from larp.arena.battles.rewards import owed
from larp.arena.battles.steps import OPEN, perform
from larp.arena.rules import engine
from larp.arena.stables.services import credits_for
from larp.base.tabletop.dice import Dice
from larp.campaign.campaigns.models import Campaign
from larp.campaign.matches.replay import fault_in_length, fault_of, first_fault, rolling
from larp.campaign.matches.steps import Step


def battle_differences(campaign: Campaign) -> Iterator[str]:
    for battle in campaign_battles(campaign):
        if fault := fault_of(partial(_first_fault, battle)):
            yield f"The battle {battle} ({battle.uuid}): {fault}"


def _first_fault(battle: Battle) -> str | None:
    fight = LoadedBattle(battle)
    return (
        first_fault(fight.log, OPEN, rolling(partial(_fault_in_step, fight)))
        or fault_in_length(battle, battle.number)
        or _fault_in_copies(fight)
    )


def _fault_in_step(fight: LoadedBattle, step: Step, dice: Dice) -> str | None:
    """It leaves `fight.state` as replayed so far."""
    if step.kind == OPEN:
        fight.state, report = engine.start(fight.frozen.setup, dice)
    else:
        report = perform(fight.state, step.kind, step.data, dice)
    dice.require_all_used()
    if json.loads(json.dumps(report.events)) != step.effects["events"]:
        return "tells of other events or rolls than it caused."
    return None


def _fault_in_copies(fight: LoadedBattle) -> str | None:
    battle, state = fight.battle, fight.state
    stored = fight.frozen.unpack(battle.state)
    if stored.outcome and state.outcome:
        # The wording may be improved from one version to the next.
        stored.outcome = replace(stored.outcome, text=state.outcome.text)
    if state != stored:
        return "it replays to another state than is stored."
    winner = state.outcome.winner if state.outcome else None
    listed = battle.is_over, battle.winner, battle.side_to_act
    if listed != (state.outcome is not None, winner, state.side):
        return "it is listed with another result or turn than its log has."
    due = [(each.fighter, each.experience, each.coins) for each in owed(battle, state)]
    kept = [(each["fighter"], each["experience"], each["coins"]) for each in battle.gains]
    if sorted(due) != kept or len(credits_for(battle.uuid)) != len(due):
        return "it paid other rewards than its log earns."
    return None
