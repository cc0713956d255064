"""What all actions share: an intent, a pool, and a roll against someone or against doom."""

from abc import abstractmethod
from collections.abc import Sequence

from larp.base.tabletop.display import Chance, Face
from larp.base.tabletop.fields import Choice, Field, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Play
from larp.scenes.rules.cortex import chances, clashes, outcomes, picking, pools, turns
from larp.scenes.rules.cortex.groups import Trait
from larp.scenes.rules.cortex.moves.base import SceneMove, named, require_turn
from larp.scenes.rules.cortex.pool_fields import TAKE_BEST, pool_fields
from larp.scenes.rules.cortex.pools import Pool
from larp.scenes.rules.cortex.state import Actor, Aim, Clash, State
from larp.scenes.rules.cortex.steps import GONE


class RolledAction(SceneMove):
    suits_live_die = False

    @abstractmethod
    def aim(self, state: State, who: str, values: Values) -> Aim: ...

    @abstractmethod
    def story(self, state: State, who: str, values: Values) -> str:
        """What they set out to do, as it follows their name."""

    def aim_fields(self, state: State, who: str) -> Sequence[Field]:
        return ()

    def opponents(self, state: State, who: str) -> Sequence[Actor]:
        """All who might react."""
        return ()

    def targets(self, state: State, who: str, values: Values) -> list[str]:
        return [values.get("target", TABLE), *values.get("area", ())]

    def require(self, state: State, who: str) -> None:
        require_turn(state, who)
        chase = state.chase
        if chase and chase.mode == "live" and chase.side_of(who) and not self.suits_live_die:
            problem = "In a Live die chase, each action shifts the die, attacks or complicates."
            raise Illegal("in_chase", problem)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [
            *self.aim_fields(state, who),
            Text("intent", "How do you go about it?"),
            *pool_fields(state, state.actor(who), self.opponents(state, who)),
            TAKE_BEST,
        ]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        targets = self.targets(state, who, values)
        if _is_unrolled(state, who, targets):
            return ()
        pool, aim = _pool(state, who, values, targets), self.aim(state, who, values)
        return chances.of_action(state, who, aim, targets, pool)

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        actor, targets = state.actor(who), self.targets(state, who, values)
        pool, aim = _pool(state, who, values, targets), self.aim(state, who, values)
        intent = f": {values['intent']}" if values["intent"] else "."
        play.tell(f"{actor.name} {self.story(state, who, values)}{intent}")
        state.counters.clear()
        pools.pay(state, actor, pool, values, play)
        if _is_unrolled(state, who, targets):
            effect, sums = picking.stepped(
                max(pool.sizes), 0, GONE, state.rules, ["SFX"] * pool.effect_steps
            )
            dice = [Face(die.sides, label=die.label) for die in pool.dice]
            play.tell(f"{actor.name} succeeds with no roll.", f"largest die: {sums}", dice)
            outcomes.succeed(state, who, aim, TABLE, effect, play)
            turns.end_turn(state)
            return
        throw = clashes.roll(state, who, pool, play)
        state.clash = Clash(aim, throw, targets, list(targets))
        clashes.pick_or_ask(state, state.clash, throw, values["take_best"], play)


def _is_unrolled(state: State, who: str, targets: Sequence[str]) -> bool:
    return state.actor(who).is_npc and list(targets) == [TABLE]


def _pool(state: State, who: str, values: Values, targets: Sequence[str]) -> Pool:
    area = [Trait("area", "Area", state.rules.area_die) for _ in targets[1:]]
    return pools.build(state, state.actor(who), values, targets, area)


def opposition(state: State, who: str, opponents: Sequence[Actor], default: str = TABLE) -> Choice:
    nobody = "Nobody: no roll" if state.actor(who).is_npc else "The doom pool"
    return Choice("target", "Against", [Option(TABLE, nobody), *named(opponents)], default)
