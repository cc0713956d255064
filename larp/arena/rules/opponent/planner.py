"""The best rest of a turn: move, attack, move on, perhaps Defend.

Only a plan's first action is played, and then it is made afresh. A turn still ends, because
every action uses some of it up.
"""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from larp.arena.rules import attacks, movement, plans
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.hexes import Cell
from larp.arena.rules.opponent.appraisal import blow, worth
from larp.arena.rules.opponent.missions import in_range_of, mission_for, route, standoff
from larp.arena.rules.opponent.routes import walks_from, within
from larp.arena.rules.opponent.threats import dangers
from larp.arena.rules.state import Battle

# In multiples of the fighter's worth. A hunter's urge outweighs any danger, so it never stalls.
_DASH, _URGE, _DRIFT = 10.0, 1.0, 0.005
_NO_GAIN = 1e-9


class Plan(NamedTuple):
    action: BattleAction
    # Harm dealt less harm risked, and goals reached. Mere approach does not count.
    value: float


class _Mark(NamedTuple):
    gain: float
    knockout: float
    fighter: int


class _Left(NamedTuple):
    steps: int
    attacks: int
    can_defend: bool


def best_plan(battle: Battle) -> Plan:
    return _Planner(battle).best()


class _Planner:
    def __init__(self, battle: Battle) -> None:
        fighter, origin = battle.actor, battle.actor.place
        self.battle, self.fighter, self.origin = battle, fighter, origin
        self.board, self.settings = battle.setup.board, battle.setup.settings
        self.mission = mission_for(battle, fighter)
        self.worth = worth(fighter.card, self.settings)
        self.enemies = battle.standing(1 - fighter.side)
        # Nearest first, so that of equal plans the shortest is kept.
        self.steps = {origin: 0} | movement.reachable(battle)
        self._probe = copy(battle)
        self._left: dict[tuple[int, int], _Left] = {}

    def best(self) -> Plan:
        if self.mission.is_dash:
            for cell in self.steps:
                if cell != self.origin and cell in self.mission.goals:
                    return Plan(BattleAction("move", cell=cell), _DASH * self.worth)
        marks = self._marks()
        urges, grounds = self._urges(can_strike=bool(marks)), self._grounds()
        ranked = [sorted(each, key=lambda cell: -each[cell] - urges[cell]) for each in grounds]
        best, best_score = Plan(BattleAction("end"), 0.0), float("-inf")
        for cell, blows, gain in self._strikes(marks):
            is_idle = self.mission.is_hunting and not blows and not self.battle.turn.attacks
            for defends, further in self._endings(self.steps[cell], blows):
                end = self._first_within(ranked[defends], cell, further)
                value = gain + grounds[defends][end]
                score = value + urges[end] - is_idle * _URGE * self.worth
                if score > best_score + _NO_GAIN:
                    target = marks[cell][0].fighter if blows else None
                    best_score = score
                    best = Plan(self._first_action(cell, target, end, defends), value)
        return best

    def _after(self, steps: int, blows: int) -> _Left:
        """Asks the rules what would be left of the turn, so that both rule sets are one case."""
        if (steps, blows) not in self._left:
            turn, probe = self.battle.turn, self._probe
            spent = steps * self.settings.step_cost + blows * self.fighter.card.attack_cost
            probe.turn = replace(
                turn,
                moved=turn.moved + steps,
                attacks=turn.attacks + blows,
                spent=turn.spent + spent,
            )
            self._left[steps, blows] = _Left(
                plans.steps_left(probe), plans.attacks_left(probe), plans.can_defend(probe)
            )
        return self._left[steps, blows]

    def _marks(self) -> dict[Cell, list[_Mark]]:
        """The cells that it could attack from, each with its targets, best first."""
        cells = {cell for cell, steps in self.steps.items() if self._after(steps, 0).attacks}
        reach = attacks.reach(self.fighter, self.settings)
        fortune = attacks.has_fortune(self.battle)
        marks: dict[Cell, list[_Mark]] = {}
        for enemy in self.enemies:
            if stands := cells & within(self.board, enemy.place, reach):
                share, knockout = blow(self.fighter, enemy, self.settings, fortune=fortune)
                prize = worth(enemy.card, self.settings) * self.mission.priorities.get(enemy.id, 1)
                mark = _Mark(share * prize, knockout, enemy.id)
                for cell in stands:
                    marks.setdefault(cell, []).append(mark)
        return {cell: sorted(marks[cell], reverse=True) for cell in self.steps if cell in marks}

    def _strikes(self, marks: Mapping[Cell, list[_Mark]]) -> Iterator[tuple[Cell, int, float]]:
        """Yield each way to attack: where from, how many attacks, and their gain."""
        for cell, (first, *others) in marks.items():
            later = first.gain + first.knockout * ((others[0].gain if others else 0) - first.gain)
            for blows in range(self._after(self.steps[cell], 0).attacks, 0, -1):
                yield cell, blows, first.gain + (blows - 1) * later
        yield self.origin, 0, 0.0

    def _endings(self, steps: int, blows: int) -> Iterator[tuple[bool, int]]:
        """Yield each way to end: whether it Defends, and how many more steps it may take first."""
        left = self._after(steps, blows)
        if left.can_defend:
            yield True, left.steps if self._after(steps + left.steps, blows).can_defend else 0
        yield False, left.steps

    def _first_within(self, ranked: list[Cell], start: Cell, steps: int) -> Cell:
        if not steps:
            return start
        away = self.steps if start == self.origin else walks_from(self.board, start)
        return next(cell for cell in ranked if away.get(cell, steps + 1) <= steps)

    def _first_action(
        self, stand: Cell, target: int | None, end: Cell, defends: bool
    ) -> BattleAction:
        if stand != self.origin:
            return BattleAction("move", cell=stand)
        if target is not None:
            return BattleAction("attack", fighter=target)
        if end != self.origin:
            return BattleAction("move", cell=end)
        return BattleAction("defend" if defends else "end")

    def _grounds(self) -> list[dict[Cell, float]]:
        """What it is worth to end the turn in each cell: as it is, and Defending."""
        mission = self.mission
        return [
            {
                cell: self.worth
                * (mission.arrival * (cell in mission.goals) - mission.caution * each)
                for cell, each in danger.items()
            }
            for danger in dangers(self.battle, self.fighter, self.steps)
        ]

    def _urges(self, *, can_strike: bool) -> dict[Cell, float]:
        """What draws it on, towards its goal or to where it can attack next turn."""
        mission, fighter = self.mission, self.fighter
        if len(self.steps) == 1 or (mission.is_hunting and can_strike):
            return dict.fromkeys(self.steps, 0.0)
        if mission.is_hunting:
            prey = [mission.quarry] if mission.quarry else self.enemies
            goals = in_range_of(self.battle, fighter, prey)
            pull, halt = _URGE, standoff(self.battle, fighter, prey)
        else:
            goals, pull, halt = set(mission.goals), mission.pull, 0
        away, lost = route(self.battle, fighter, goals), len(self.board.cells)
        beyond = {cell: away.get(cell, lost) - halt for cell in self.steps}
        return {cell: -self.worth * max(pull * far, -_DRIFT * far) for cell, far in beyond.items()}
