"""What someone can do with their turn.

All actions share an intent, a pool, and a roll against someone or against doom.
"""

from abc import abstractmethod
from collections.abc import Sequence

from larp.base.tabletop.display import Chance, Face
from larp.base.tabletop.fields import Choice, Choices, Field, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE, Play
from larp.scenes.rules.cortex import ailments, chances, clashes, outcomes, picking, pools, turns
from larp.scenes.rules.cortex.ailments import Ailment
from larp.scenes.rules.cortex.groups import Trait
from larp.scenes.rules.cortex.moves.base import SceneMove, named, others, require_calm, require_turn
from larp.scenes.rules.cortex.pool_fields import TAKE_BEST, pool_fields, usable_sfx
from larp.scenes.rules.cortex.pools import Pool
from larp.scenes.rules.cortex.state import Actor, Aim, Clash, State
from larp.scenes.rules.cortex.steps import GONE, PAST, rollable
from larp.scenes.rules.cortex.traits import STRESSES

OTHER_ACTIONS = "Other actions"
STRESS_HELP = "Physical: injury or fatigue. Mental: confusion. Emotional: an overwhelming feeling."
HARMS = [
    *(Option(kind, f"{kind.capitalize()} stress") for kind in STRESSES),
    Option("complication", "A complication"),
]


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


def harm_of(values: Values) -> Aim:
    harm = values["harm"]
    if harm in STRESSES:
        return Aim("stress", harm)
    if harm == "complication" and not values["name"]:
        raise Illegal.value("name", "Name the complication, such as Webbed.")
    return Aim(harm, values["name"] or "Grappled")


def name_field(*harms: str) -> Text:
    hint = "Such as Webbed. The same name again makes it worse."
    return Text("name", "Its name", longest=60, help=hint, shown_if=("harm", harms))


class Attack(RolledAction):
    kind = "attack"
    label = "Attack"
    help = "Deal stress, inflict a complication or start a grapple."
    suits_live_die = True

    def require(self, state: State, who: str) -> None:
        super().require(state, who)
        if not others(state, who):
            raise Illegal("no_target", "There is nobody to attack.")

    def opponents(self, state: State, who: str) -> Sequence[Actor]:
        return others(state, who)

    def aim_fields(self, state: State, who: str) -> Sequence[Field]:
        options = named(others(state, who))
        fields: list[Field] = [
            Choice("target", "Target", options),
            Choice(
                "harm", "To inflict", [*HARMS, Option("grapple", "A grapple")], help=STRESS_HELP
            ),
            name_field("complication", "grapple"),
        ]
        areas = [sfx.name for sfx in usable_sfx(state.actor(who)).values() if sfx.kind == "area"]
        if areas and len(options) > 1:
            hint = f"Each adds a d{state.rules.area_die} and an effect die, for free."
            fields.append(Choices("area", f"{areas[0]}: more targets", options, help=hint))
        return fields

    def targets(self, state: State, who: str, values: Values) -> list[str]:
        return list(dict.fromkeys(super().targets(state, who, values)))

    def aim(self, state: State, who: str, values: Values) -> Aim:
        return harm_of(values)

    def story(self, state: State, who: str, values: Values) -> str:
        names = " and ".join(state.name(each) for each in self.targets(state, who, values))
        aim = harm_of(values)
        if aim.kind == "stress":
            return f"attacks {names}, for {aim.detail} stress"
        return f"grabs at {names}" if aim.kind == "grapple" else f"tries {aim.detail} on {names}"


def _held_by(state: State, who: str) -> list[Actor]:
    held = [each for each in others(state, who) if any(c.holder == who for c in each.complications)]
    if not held:
        raise Illegal("no_hold", f"{state.name(who)} has hold of nobody.")
    return held


class KeepHold(RolledAction):
    kind = "keep_hold"
    label = "Keep hold and crush"
    help = "Deal physical stress to someone whom you grapple."
    suits_live_die = True

    def require(self, state: State, who: str) -> None:
        super().require(state, who)
        _held_by(state, who)

    def opponents(self, state: State, who: str) -> Sequence[Actor]:
        return _held_by(state, who)

    def aim_fields(self, state: State, who: str) -> Sequence[Field]:
        return [Choice("target", "Target", named(_held_by(state, who)))]

    def aim(self, state: State, who: str, values: Values) -> Aim:
        return Aim("stress", "physical")

    def story(self, state: State, who: str, values: Values) -> str:
        return f"tightens their hold on {state.name(values['target'])}"


class Release(SceneMove):
    kind = "release"
    label = "Let go"
    help = "It takes no action."
    group = OTHER_ACTIONS

    def require(self, state: State, who: str) -> None:
        require_calm(state)
        _held_by(state, who)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [Choice("target", "Of whom", named(_held_by(state, who)))]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        held = state.actor(values["target"])
        held.complications = [each for each in held.complications if each.holder != who]
        play.tell(f"{state.name(who)} lets go of {held.name}.")


class Attempt(RolledAction):
    kind = "attempt"
    label = "Attempt something"
    help = "Find out whether it works. It leaves no die behind."

    def opponents(self, state: State, who: str) -> Sequence[Actor]:
        return others(state, who)

    def aim_fields(self, state: State, who: str) -> Sequence[Field]:
        return [opposition(state, who, others(state, who))]

    def aim(self, state: State, who: str, values: Values) -> Aim:
        return Aim("test")

    def story(self, state: State, who: str, values: Values) -> str:
        return "makes an attempt"


def asset_fields(
    state: State, who: str, shown_if: tuple[str, tuple[str, ...]] | None = None
) -> list[Field]:
    is_npc = state.actor(who).is_npc
    allies = sorted(others(state, who), key=lambda each: each.is_npc != is_npc)
    return [
        Text(
            "asset_name", "Name of the asset or support", "Advantage", True, 60, shown_if=shown_if
        ),
        Choice("receiver", "For", named([state.actor(who), *allies]), shown_if=shown_if),
    ]


class MakeAsset(Attempt):
    kind = "asset"
    label = "Make an asset, or support an ally"
    help = "The effect die joins one later roll."
    group = OTHER_ACTIONS

    def aim_fields(self, state: State, who: str) -> Sequence[Field]:
        return [*asset_fields(state, who), *super().aim_fields(state, who)]

    def aim(self, state: State, who: str, values: Values) -> Aim:
        return Aim("asset", values["asset_name"], values["receiver"])

    def story(self, state: State, who: str, values: Values) -> str:
        ally = "" if values["receiver"] == who else f" for {state.name(values['receiver'])}"
        return f"works on {values['asset_name']}{ally}"


class Recover(RolledAction):
    kind = "recover"
    label = "Recover, or help someone recover"
    help = "Treat stress, trauma, a complication or a Limit. Failing worsens trauma."
    group = OTHER_ACTIONS
    nothing = "Nobody has anything to recover from."

    def treatable(self, state: State, who: str) -> list[Ailment]:
        is_npc = state.actor(who).is_npc
        allies = [each.who for each in state.present if each.is_npc == is_npc]
        found = ailments.ailments(state)
        return sorted(found, key=lambda each: (each.owner not in allies, each.owner != who))

    def require(self, state: State, who: str) -> None:
        super().require(state, who)
        if not self.treatable(state, who):
            raise Illegal("nothing_to_treat", self.nothing)

    def aim_fields(self, state: State, who: str) -> Sequence[Field]:
        options = [
            Option(
                each.key,
                f"{each.name} (past d12)" if each.sides == PAST else each.name,
                sides=rollable(each.sides) or None,
            )
            for each in self.treatable(state, who)
        ]
        return [Choice("ailment", "What to overcome", options)]

    def aim(self, state: State, who: str, values: Values) -> Aim:
        return Aim("recover", values["ailment"])

    def story(self, state: State, who: str, values: Values) -> str:
        names = {each.key: each.name for each in self.treatable(state, who)}
        return f"tries to overcome {names[values['ailment']]}"


class Tackle(Recover):
    kind = "tackle"
    label = "Tackle the obstacle"
    help = "An effect at least as large removes it, and a smaller one steps it back."
    group = ""
    nothing = "No timed action is running."

    def treatable(self, state: State, who: str) -> list[Ailment]:
        return ailments.obstacles(state)


class Grandstand(RolledAction):
    kind = "grandstand"
    label = "Grandstand"
    help = "Add the pool's largest die to doom, with no roll."

    def require(self, state: State, who: str) -> None:
        if not state.actor(who).is_npc:
            raise Illegal("npcs_only", "Only the referee's characters grandstand.")
        super().require(state, who)

    def aim(self, state: State, who: str, values: Values) -> Aim:
        return Aim("grandstand")

    def story(self, state: State, who: str, values: Values) -> str:
        return "grandstands"
