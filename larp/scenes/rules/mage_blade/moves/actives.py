"""Declaring an Active other than an attack."""

from abc import abstractmethod
from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Flag, Number, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import counted
from larp.scenes.rules.mage_blade import chances
from larp.scenes.rules.mage_blade.arenas import ARENAS, PHYSICAL, Arena, arena_of, attribute_options
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.moves.base import (
    SceneMove,
    follow_up_fields,
    modifier_field,
    people,
    skill_options,
)
from larp.scenes.rules.mage_blade.state import Check, Declaration, Entrant, State, Task
from larp.scenes.rules.mage_blade.traits import SKILLS, Weapon

OTHER_ACTIVES = "Other Actives"


class Active(SceneMove):
    step = "declare"
    rolls_later = True
    # Whether it waives the penalty for dodging.
    frees_dodge = False

    @abstractmethod
    def declare(
        self, state: State, fighter: Fighter, values: Values, play: Play
    ) -> Declaration | None:
        """Return what is declared, or None to keep the Active."""

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        fighter = state[who]
        fighter.beat.has_declared, fighter.dodges_freely = True, self.frees_dodge
        if action := self.declare(state, fighter, values, play):
            fighter.turn.actives -= 1
            action.uses_follow_up = values.get("follow_up", False)
            state.actions.append(action)


class RolledActive(Active):
    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        copy = self.rehearse(state, who, values)
        return chances.of_actions(copy, [each for each in copy.actions[-1:] if each.check])


def require_unfelled(fighter: Fighter, arena: Arena) -> None:
    if fighter.is_felled(arena):
        cause = PHYSICAL if fighter.zeros(PHYSICAL) else arena
        state = "is incapacitated" if cause is PHYSICAL else "has conceded"
        parry, dodge, move = (cause.words[each] for each in ("parry", "dodge", "move"))
        raise Illegal("felled", f"{fighter.name} {state}: only {parry}, {dodge} and {move} remain.")


class Hold(Active):
    kind, label = "hold", "Hold"
    help = "Do nothing, and keep the Active for later in this pass or for concentrating."
    frees_dodge = True

    def declare(self, state: State, fighter: Fighter, values: Values, play: Play) -> None:
        play.tell(f"{fighter.name} holds.")


class Moving(RolledActive):
    frees_dodge = True

    def __init__(self, arena: Arena, help: str) -> None:
        self.arena, self.help = arena, help
        self.label = arena.words["move"]
        self.kind = self.label.lower()

    def check(self, state: State, who: str) -> None:
        super().check(state, who)
        key = self.arena.key
        stance = state[who].stances[key]
        is_in_play = any(key in each.turn.arenas for each in state.present)
        if not (is_in_play or stance.is_tripped or stance.dropped):
            raise Illegal("wrong_arena", f"Nobody named the {key} arena for this pass.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        fighter, arena = state[who], self.arena
        used = {each.skill.casefold() for each in fighter.weapons(arena, missiles=False)}
        skills = [arena.vigor, *(s for s in sorted(fighter.build.skills) if s.casefold() in used)]
        best = max(skills, key=fighter.build.skill)
        unfit = {name for name, _ in SKILLS.values()} - {arena.vigor, *arena.battle_skills, best}
        options = [each for each in skill_options(fighter)[1:] if each.value not in unfit]
        rolled = ("disengage", (True,))
        fields: list[Field] = [
            Flag("disengage", "Disengage", help="Rolled after this round's attacks."),
            Choice(
                "skill", "With", options=options, default=best, shown_if=rolled, is_advanced=True
            ),
            Text("text", "Where to", is_advanced=True),
            modifier_field(),
        ]
        away = [
            each
            for each in state.present
            if each is not fighter and not each.is_gone and each.stances[arena.key].is_clear
        ]
        if away:
            chased = [Option("", "Nobody"), *people(away)]
            staying = ("disengage", (False,))
            fields.append(Choice("close", "Close with", options=chased, shown_if=staying))
        return fields

    def declare(self, state: State, fighter: Fighter, values: Values, play: Play) -> Declaration:
        where = f": {values['text']}" if values["text"] else "."
        if values["disengage"]:
            play.tell(f"{fighter.name} tries to disengage{where}")
            check = Check(self.arena.agility, values["skill"], values["modifier"])
            return Declaration(fighter.who, "disengage", self.arena.key, check=check)
        play.tell(f"{fighter.name} makes to {self.label.lower()}{where}")
        return Declaration(fighter.who, "move", self.arena.key, closes_with=values.get("close", ""))


class Prepare(Active):
    kind, label = "prepare", "Prepare"
    help = "Spend a round readying a missile or an accusation. Parrying interrupts it."
    frees_dodge = True
    lack = "has nothing that needs preparing"
    doing = "prepares their"

    def weapons(self, fighter: Fighter) -> list[Weapon]:
        return [each for each in missiles(fighter) if fighter.rounds_to_prepare(each) > 0]

    def check(self, state: State, who: str) -> None:
        super().check(state, who)
        require_unfelled(state[who], PHYSICAL)
        if not self.weapons(state[who]):
            raise Illegal("no_weapon", f"{state[who].name} {self.lack}.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        fighter = state[who]
        options = [
            Option(each.name, each.name, help=readiness(fighter, each))
            for each in self.weapons(fighter)
        ]
        return [Choice("weapon", "What", options=options, is_advanced=len(options) == 1)]

    def declare(self, state: State, fighter: Fighter, values: Values, play: Play) -> Declaration:
        weapon = fighter.weapon(values["weapon"])
        fighter.stances[weapon.arena].held = weapon.name
        play.tell(f"{fighter.name} {self.doing} {weapon.name}.")
        return Declaration(fighter.who, self.kind, weapon.arena, weapon.name)


class Aim(Prepare):
    kind, label = "aim", "Aim"
    help = "+2 to the next shot for each round. Reacting or taking damage loses it."
    lack = "has no missile or accusation ready to aim"
    doing = "takes aim with their"

    def weapons(self, fighter: Fighter) -> list[Weapon]:
        return [each for each in missiles(fighter) if fighter.rounds_to_prepare(each) <= 0]


def missiles(fighter: Fighter) -> list[Weapon]:
    arenas = [arena for arena in ARENAS.values() if not fighter.is_felled(arena)]
    return [each for arena in arenas for each in fighter.weapons(arena, missiles=True)]


def readiness(fighter: Fighter, weapon: Weapon) -> str:
    left = fighter.rounds_to_prepare(weapon)
    return f"{counted(left, 'round')} to prepare" if left > 0 else "ready"


class UseSkill(RolledActive):
    kind, label, group = "use_skill", "Use a skill", OTHER_ACTIVES
    help = "One roll. It is shaken if you declare a Reactive this round."

    def check(self, state: State, who: str) -> None:
        super().check(state, who)
        require_unfelled(state[who], PHYSICAL)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [
            Text("text", "To do what", longest=80),
            Choice("attribute", "Attribute", options=attribute_options()),
            Choice("skill", "Skill", options=skill_options(state[who])),
            modifier_field(),
            *follow_up_fields(state[who]),
        ]

    def declare(self, state: State, fighter: Fighter, values: Values, play: Play) -> Declaration:
        name, check = _read_check(fighter, values)
        play.tell(f"{fighter.name} tries: {name}.")
        return Declaration(
            fighter.who, "skill", arena_of(check.attribute).key, check=check, text=name
        )


class ExtendedTask(UseSkill):
    kind, label = "extended_task", "Work on an extended task"
    help = "Such as casting a spell. Margins add up to a goal, and damage sets it back."

    def check(self, state: State, who: str) -> None:
        super().check(state, who)
        if task := state.task_of(who):
            if task.form != "extended":
                raise Illegal("busy", f"{state[who].name} must first finish: {task.name}.")
            require_unfelled(state[who], arena_of(task.checks[0].attribute))

    def fields(self, state: State, who: str) -> Sequence[Field]:
        if state.task_of(who):
            return follow_up_fields(state[who])
        return [*super().fields(state, who), goal_field()]

    def declare(self, state: State, fighter: Fighter, values: Values, play: Play) -> Declaration:
        task = state.task_of(fighter.who)
        if task is None:
            name, check = _read_check(fighter, values)
            entrants = [Entrant(fighter.who)]
            task = Task(name, "extended", [check], entrants, values["goal"], takes_actives=True)
            state.tasks.append(task)
        play.tell(f"{fighter.name} works on: {task.name}.")
        check = task.checks[0]
        return Declaration(fighter.who, "extended", arena_of(check.attribute).key, check=check)


def goal_field(shown_if: tuple[str, tuple[str, ...]] | None = None) -> Number:
    return Number("goal", "Total margin needed", least=1, most=100, default=15, shown_if=shown_if)


def _read_check(fighter: Fighter, values: Values) -> tuple[str, Check]:
    check = Check(values["attribute"], values["skill"], values["modifier"])
    require_unfelled(fighter, arena_of(check.attribute))
    return values["text"] or check.skill or check.attribute.title(), check
