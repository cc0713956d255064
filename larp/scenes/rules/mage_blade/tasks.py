"""Simple, extended and complex tasks, and races."""

from larp.base.tabletop.moves import Play
from larp.base.words import counted, listed
from larp.scenes.rules.mage_blade import targets
from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.house import House
from larp.scenes.rules.mage_blade.state import State, Task
from larp.scenes.rules.mage_blade.sums import Sum, roll

GRADES = ("thin", "solid", "strong", "outstanding")


def grade_points(house: House, total: int, rolls: int) -> int:
    return house.grade_factor * total // rolls


def grade(house: House, total: int, rolls: int) -> str:
    points = grade_points(house, total, rolls)
    return "failed" if points < 0 else GRADES[min(points // house.grade_width, len(GRADES) - 1)]


def due(task: Task) -> list[str]:
    """Those who may roll now. In a race, nobody gets a roll ahead."""
    fewest = min(each.rolls for each in task.running)
    return [each.who for each in task.running if each.rolls == fewest]


def next_target(state: State, task: Task, who: str, *, follows_up: bool) -> Sum:
    check = task.checks[task.entrant(who).rolls if task.form == "complex" else 0]
    return targets.for_check(state.house, state[who], check, follows_up=follows_up)


def attempt(state: State, fighter: Fighter, name: str, target: Sum, play: Play) -> int:
    """Make one task roll, and return its margin."""
    rolled = roll(play, f"{fighter.name}: {name}", target)
    outcome = "succeeds" if rolled.is_success else "fails"
    perks = max(0, rolled.margin) // state.house.perk_margin
    fighter.perks += perks
    earned = f", and earns {counted(perks, 'perk')}" if perks else ""
    play.tell(
        f"{name}: {fighter.name} {outcome} by {abs(rolled.margin)}{earned}.",
        str(rolled),
        [rolled.die],
        "good" if rolled.is_success else "bad",
    )
    return rolled.margin


def work_on(state: State, task: Task, who: str, target: Sum, play: Play) -> None:
    fighter, entrant = state[who], task.entrant(who)
    margin = attempt(state, fighter, task.name, target, play)
    before = entrant.total
    entrant.total += margin
    entrant.rolls += 1
    if task.form == "simple":
        state.tasks.remove(task)
    elif task.form == "complex":
        if entrant.rolls == len(task.checks):
            _grade(state, task, fighter, play)
    else:
        working = f"{before} {'-' if margin < 0 else '+'} {abs(margin)} = {entrant.total}"
        play.tell(f"{fighter.name} stands at {entrant.total} of {task.goal}.", working)
        _judge(state, task, play)


def set_back(state: State, fighter: Fighter, damage: int, play: Play) -> None:
    task = state.task_of(fighter.who)
    if task and task.form in ("extended", "race"):
        entrant = task.entrant(fighter.who)
        entrant.total -= damage
        play.tell(f"{task.name}: the damage sets {fighter.name} back to {entrant.total}.")
        _judge(state, task, play)


def drop_out(state: State, fighter: Fighter, play: Play) -> None:
    if task := state.task_of(fighter.who):
        task.entrant(fighter.who).is_out = True
        play.tell(f"{task.name}: {fighter.name} cannot go on.")
        _judge(state, task, play)


def _judge(state: State, task: Task, play: Play) -> None:
    for entrant in task.running:
        if entrant.total < 0:
            entrant.is_out = True
            play.tell(f"{task.name}: {state[entrant.who].name} has failed.", tone="bad")
    if not task.running:
        state.tasks.remove(task)
        return
    best = max(each.total for each in task.running)
    if best < task.goal or len(due(task)) < len(task.running):
        return
    for entrant in task.running:
        entrant.is_out = entrant.total < best
    names = [state[each.who].name for each in task.running]
    if len(names) > 1:
        play.tell(f"{task.name}: {listed(names)} are level, and roll on.")
        return
    won = "wins the race" if task.form == "race" else "has done it"
    play.tell(f"{task.name}: {names[0]} {won}.", tone="good")
    state.tasks.remove(task)


def _grade(state: State, task: Task, fighter: Fighter, play: Play) -> None:
    house, total, rolls = state.house, task.entrant(fighter.who).total, len(task.checks)
    fighter.follow_up = total // house.follow_up_divisor
    result = grade(house, total, rolls)
    play.tell(
        f"{task.name}: {fighter.name}'s work is graded {result}, "
        f"with {fighter.follow_up:+} on a follow-up roll.",
        f"{house.grade_factor} x total {total} / {rolls} rolls = "
        f"{grade_points(house, total, rolls)}. "
        f"{total} / {house.follow_up_divisor} = {fighter.follow_up}",
        tone="bad" if result == "failed" else "good",
    )
    state.tasks.remove(task)
