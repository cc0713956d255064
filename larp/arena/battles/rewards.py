"""What a finished battle pays, and to whom."""

from dataclasses import dataclass

from larp.arena.battles.models import Battle
from larp.arena.battles.steps import ABANDONED
from larp.arena.rules.earnings import Earning, counts, earnings
from larp.arena.rules.state import Battle as State
from larp.arena.stables.services import Earned, credit


@dataclass(frozen=True)
class Gain:
    fighter: int
    experience: int
    coins: int
    level_before: int
    level_after: int


def why_nobody_earns(battle: Battle, state: State) -> str:
    """The reason why the battle pays nobody. Empty if it pays somebody, or still may."""
    if battle.way == Battle.Way.GUEST:
        return "A battle with a guest is for fun, and earns nothing."
    if not any(card.ref for team in state.setup.teams for card in team.cards):
        return "Ready-made fighters are on loan, and earn nothing."
    if state.outcome and state.outcome.reason == ABANDONED:
        return "A battle with no result earns nothing."
    if state.outcome and not counts(state):
        return "It was conceded too early to earn anything."
    return ""


def owed(battle: Battle, state: State) -> list[Earning]:
    if state.outcome is None or why_nobody_earns(battle, state):
        return []
    return [each for each in earnings(state) if each.ref]


def pay(battle: Battle, state: State) -> list[Gain]:
    """Credit the fighters and return their gains, in the transaction that ends the battle."""
    gains, due = [], owed(battle, state)
    for seat in battle.sides:
        theirs = {each.ref: each for each in due if each.side == seat.side}
        if seat.character and theirs:
            earned = {ref: _earned(each) for ref, each in theirs.items()}
            for paid in credit(seat.character, battle.uuid, earned):
                each = theirs[str(paid.fighter.uuid)]
                levels = paid.level_before, paid.level_after
                gains.append(Gain(each.fighter, each.experience, each.coins, *levels))
    return sorted(gains, key=lambda gain: gain.fighter)


def _earned(earning: Earning) -> Earned:
    return Earned(
        experience=earning.experience,
        coins=earning.coins,
        won=earning.won,
        knockouts_dealt=earning.knockouts,
        knockouts_suffered=int(earning.was_knocked_out),
    )
