"""Appending a step, and bringing all that is copied from the log into line with it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import prefetch_related_objects
from django.utils import timezone

from larp.arena.battles.loaded import Frozen, LoadedBattle
from larp.arena.battles.models import FORMAT_VERSION, Battle, Seat
from larp.arena.battles.queries import characters_in
from larp.arena.battles.rewards import pay
from larp.arena.battles.steps import OPEN, effects_of, perform
from larp.arena.battles.terms import Terms
from larp.arena.rules import engine
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.engine import Report
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Battle as State
from larp.arena.rules.state import Setup, Team
from larp.arena.topics import ARENA, ARENA_BOARDS
from larp.base.bidi import isolated
from larp.base.tabletop.dice import Dice
from larp.base.tabletop.refusals import dice_for, refusing
from larp.base.tabletop.serialization import to_json
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer

_STAGES = {"draft": "Drafting", "deploy": "Deploying", "chiefs": "Naming chiefs"}


@refusing()
def begin(
    viewer: Viewer,
    way: Battle.Way,
    terms: Terms,
    settings: Settings,
    sides: Sequence[tuple[Seat, Team]],
    dice: Dice | None = None,
) -> LoadedBattle:
    """Open a battle. Call it inside `writing()`, with both sides' consent in hand."""
    (_, first), (_, second) = sides
    setup = Setup(
        teams=(first, second),
        board=terms.board_under(settings),
        rules=terms.rules,
        mode=terms.mode,
        budget=terms.budget_under(settings),
        is_draft=terms.is_draft,
        settings=settings,
    )
    dice = dice or dice_for(typed=False)
    state, report = engine.start(setup, dice)
    battle = Battle.objects.create(
        campaign=viewer.campaign,
        format_version=FORMAT_VERSION,
        settings=Frozen(setup).to_settings(),
        way=way,
        host=viewer.member,
        title=f"{isolated(first.name)} against {isolated(second.name)}",
        stored_terms=to_json(terms.settled(settings)),
        summary=terms.describe(settings),
    )
    for side, (seat, team) in enumerate(sides):
        seat.battle, seat.side, seat.name = battle, side, team.name
        seat.save()
    prefetch_related_objects([battle], "seats__character")
    fight = LoadedBattle(battle)
    fight.state = state
    _append(viewer, fight, OPEN, {"faces": dice.faces}, report)
    return fight


def record_action(
    viewer: Viewer, fight: LoadedBattle, side: int, action: BattleAction, dice: Dice | None = None
) -> Battle:
    return record(viewer, fight, action.kind, {"side": side, "action": action.as_json()}, dice)


@refusing()
def record(
    viewer: Viewer,
    fight: LoadedBattle,
    kind: str,
    data: Mapping[str, Any],
    dice: Dice | None = None,
) -> Battle:
    dice = dice or dice_for(typed=False)
    report = perform(fight.state, kind, data, dice)
    return _append(viewer, fight, kind, {**data, "faces": dice.faces}, report)


def settle(fight: LoadedBattle) -> Battle:
    battle, state = fight.battle, fight.state
    listed = battle.status, battle.side_to_act
    has_turned = battle.side_to_act != state.side
    battle.number, battle.status = fight.log.number, _status(state)
    battle.side_to_act, battle.awaits_computer = state.side, _is_computers_turn(battle, state)
    battle.state = fight.frozen.pack(state)
    changed = ["state", "number", "status", "side_to_act", "awaits_computer", "stirred_at"]
    if state.outcome and not battle.is_over:
        battle.ended_at, battle.winner = timezone.now(), state.outcome.winner
        battle.gains = [to_json(gain) for gain in pay(battle, state)]
        changed += ["ended_at", "winner", "gains"]
    battle.save(update_fields=changed)
    publish(battle.campaign_id, battle.topic, ARENA_BOARDS)
    if listed != (battle.status, battle.side_to_act):
        publish(battle.campaign_id, ARENA)
    if has_turned and battle.is_between_characters:
        publish(battle.campaign_id, *(each.uuid for each in characters_in(battle)))
    return battle


def _append(
    viewer: Viewer, fight: LoadedBattle, kind: str, data: Mapping[str, Any], report: Report
) -> Battle:
    fight.log.append(viewer, kind, data, effects_of(report))
    return settle(fight)


def _status(state: State) -> str:
    if state.outcome:
        return state.outcome.text
    return _STAGES.get(state.phase, f"Round {state.round}")


def _is_computers_turn(battle: Battle, state: State) -> bool:
    if state.side is None:
        return False
    seat = battle.sides[state.side]
    return seat.is_computer or (seat.places_itself and state.phase == "deploy")
