"""Tasks between passes."""

from collections.abc import Sequence
from copy import deepcopy
from fractions import Fraction

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Choices, Field, Option, Rows, Text, Values, clean
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import listed
from larp.scenes.rules.mage_blade import chances, tasks
from larp.scenes.rules.mage_blade.arenas import attribute_options
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.moves.actives import goal_field
from larp.scenes.rules.mage_blade.moves.base import (
    SceneMove,
    follow_up_fields,
    modifier_field,
    people,
    require_no_pass,
)
from larp.scenes.rules.mage_blade.moves.initiative import RUNNING
from larp.scenes.rules.mage_blade.state import Check, Entrant, State, Task
from larp.scenes.rules.mage_blade.sums import Sum

CANNOT_FAIL = 20
FORMS = (
    Option("simple", "Simple", help="One roll."),
    Option("extended", "Extended", help="Margins add up to a goal. A total below 0 fails."),
    Option("race", "Race", help="Rivals run one extended task."),
    Option("complex", "Complex", help="Several different rolls, summed and graded."),
)


def _free(state: State) -> list[Fighter]:
    return [each for each in state.present if each.is_awake and not state.task_of(each.who)]


class SetTask(SceneMove):
    kind, label, is_for_table = "set_task", "Set a task", True
    help = "Only if failure matters."
    rolls_later = True

    def check(self, state: State, who: str) -> None:
        require_no_pass(state)
        if not _free(state):
            raise Illegal("nobody", "Nobody here is free to take on a task.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        free = _free(state)
        skills = sorted({name for each in free for name in each.build.skills})
        check = (
            Choice("attribute", "Attribute", options=attribute_options()),
            Choice(
                "skill", "Skill", options=[Option("", "No skill"), *map(Option, skills, skills)]
            ),
            modifier_field(is_advanced=False),
        )
        return [
            Text("name", "What is to be done", longest=80),
            Choice("form", "Form", options=FORMS),
            Choices("who", "Who", options=people(free), least=1, default=[free[0].who]),
            *check,
            goal_field(("form", ("extended", "race"))),
            Rows(
                "later",
                "The rolls after that first one",
                fields=check,
                noun="roll",
                most=9,
                default=[clean(check, {})] * 2,
                shown_if=("form", ("complex",)),
            ),
        ]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        copy, found = deepcopy(state), list[Chance]()
        for task in _tasks(values):
            if _sure_target(state, task):
                found.append(Chance(f"{state[task.entrants[0].who].name} succeeds", Fraction(1)))
                continue
            for each in task.entrants:
                tn = tasks.next_target(copy, task, each.who, follows_up=True).total
                found += chances.of_task(copy, task, each.who, tn)
        return found

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        for task in _tasks(values):
            names = listed([state[each.who].name for each in task.entrants])
            if target := _sure_target(state, task):
                text = f"{task.name}: {names} cannot fail, and needs no roll."
                play.tell(text, f"TN {target.total} ({target})", tone="good")
                continue
            state.tasks.append(task)
            terms = {
                "simple": "a simple task",
                "extended": f"an extended task, with a goal of {task.goal},",
                "race": f"a race to {task.goal}",
                "complex": f"a complex task of {len(task.checks)} rolls",
            }
            play.tell(f"{task.name}: {terms[task.form]} for {names}.")


def _sure_target(state: State, task: Task) -> Sum | None:
    """The TN of a task that cannot fail, and so is not rolled."""
    if task.form != "simple":
        return None
    target = tasks.next_target(deepcopy(state), task, task.entrants[0].who, follows_up=False)
    return target if target.total >= CANNOT_FAIL else None


def _tasks(values: Values) -> list[Task]:
    """The tasks to begin: one for each person, unless they race."""
    form, who = values["form"], values["who"]
    rows = [values, *values["later"]] if form == "complex" else [values]
    checks = [Check(row["attribute"], row["skill"], row["modifier"]) for row in rows]
    if form == "complex" and len(checks) < 2:
        raise Illegal.value("later", "A complex task needs at least one more roll.")
    if form == "race" and len(who) < 2:
        raise Illegal.value("who", "A race needs at least two rivals.")
    name = values["name"] or checks[0].skill or checks[0].attribute.title()
    fields = [who] if form == "race" else [[each] for each in who]
    return [Task(name, form, checks, [*map(Entrant, each)], values["goal"]) for each in fields]


class RollTask(SceneMove):
    kind, label, step = "roll_task", "Roll for the task", "task"

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return follow_up_fields(state[who])

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        copy = deepcopy(state)
        task, target = self._next(copy, who, values)
        return chances.of_task(copy, task, who, target.total)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        task, target = self._next(state, who, values)
        tasks.work_on(state, task, who, target, play)

    def _next(self, state: State, who: str, values: Values) -> tuple[Task, Sum]:
        task = state.task_of(who)
        assert task is not None
        return task, tasks.next_target(state, task, who, follows_up=values.get("follow_up", False))


class CallOffTask(SceneMove):
    kind, label, is_for_table, group = "call_off_task", "Call off a task", True, RUNNING

    def check(self, state: State, who: str) -> None:
        if not state.tasks:
            raise Illegal("no_task", "No task is under way.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [
            Option(
                task.running[0].who,
                f"{task.name} ({listed([state[each.who].name for each in task.running])})",
            )
            for task in state.tasks
        ]
        return [Choice("task", "Task", options=options)]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        task = next(each for each in state.tasks if each.running[0].who == values["task"])
        state.tasks.remove(task)
        play.tell(f"{task.name}: called off.")


class NarratePerk(SceneMove):
    kind, label, group = "perk", "Narrate a perk", "Perks"
    help = "Something more that a good roll won you."

    def check(self, state: State, who: str) -> None:
        if not state[who].perks or state[who].is_gone:
            raise Illegal("no_perk", f"{state[who].name} has no perk to use.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [Text("text", "What you gain", is_required=True)]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        state[who].perks -= 1
        play.tell(f"{state[who].name} takes a perk: {values['text']}", tone="good")
