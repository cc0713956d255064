"""An action or defence is described, judged against the Imbalances, and then rolled."""

from abc import abstractmethod
from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Number, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import listed, quoted
from larp.scenes.rules.ripples.flow import SceneMove
from larp.scenes.rules.ripples.imbalances import Imbalance
from larp.scenes.rules.ripples.pools import Modifiers, Rolled, roll
from larp.scenes.rules.ripples.rules import Rules
from larp.scenes.rules.ripples.state import Attempt, Participant, State

ACT_OUT, DEFY = "act_out", "defy"


class Described(SceneMove):
    @abstractmethod
    def announce(self, state: State, who: str, values: Values) -> str:
        """The sentence that tells what they try."""

    @abstractmethod
    def resolve(self, state: State, who: str, values: Values, play: Play) -> None: ...

    def is_rolled(self, values: Values) -> bool:
        return True

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        play.tell(self.announce(state, who, values))
        if self.is_rolled(values) and _needs_judging(state, state[who], values):
            state.attempt = Attempt(self.kind, who, dict(values))
        else:
            self.resolve(state, who, values, play)


def _needs_judging(state: State, someone: Participant, values: Values) -> bool:
    """Whether the referee must judge it: not once the player has owned up to the worst."""
    worst = max((each.rank for each in someone.condition.imbalances), default=0)
    admitted = max((each.rank for each in defied(someone, values)), default=0)
    return state.referee_judges and not someone.is_npc and admitted < worst


class Judge(SceneMove):
    kind = "judge"
    label = "Judge and roll"
    help = "Does the description respect each Imbalance? The player's own answer is filled in."
    is_for_table = True

    def __init__(self, *moves: Described) -> None:
        self._moves = {move.kind: move for move in moves}

    def check(self, state: State, who: str) -> None:
        self._attempt(state)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        attempt = self._attempt(state)
        return [
            *stance_fields(state[attempt.who], state.rules, attempt.values),
            situation_field(attempt.values["situation"]),
        ]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        attempt = self._attempt(state)
        return self._moves[attempt.kind].chances(state, attempt.who, {**attempt.values, **values})

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        attempt = self._attempt(state)
        someone, judged = state[attempt.who], {**attempt.values, **values}
        if defied(someone, judged) != defied(someone, attempt.values):
            play.tell(f"The referee judges {someone.name}'s description otherwise.")
        state.attempt = None
        self._moves[attempt.kind].resolve(state, attempt.who, judged, play)

    def _attempt(self, state: State) -> Attempt:
        if state.attempt is None:
            raise Illegal("nothing_to_judge", "No description is waiting to be judged.")
        return state.attempt


def description_fields(
    someone: Participant, rules: Rules, label: str, usual_skill: str
) -> list[Field]:
    fields: list[Field] = [
        Text("description", f"{label} (or say it aloud)"),
        *stance_fields(someone, rules, {}),
        situation_field(0),
    ]
    if skills := someone.traits.skills:
        options = [Option(name, f"{name} {bonus:+}") for name, bonus in skills.items()]
        is_advanced = bool(usual_skill)
        options.insert(0, Option("", usual_skill or "None"))
        fields.append(Choice("skill", "Skill", options, is_advanced=is_advanced))
    return fields


def situation_field(default: int) -> Number:
    help = "A bonus or penalty in fives, as the referee says."
    return Number("situation", "Situation", -50, 50, default, 5, help=help, is_advanced=True)


def stance_fields(someone: Participant, rules: Rules, said: Values) -> list[Field]:
    return [
        Choice(
            _stance(each),
            each.name,
            [
                Option(ACT_OUT, "Act it out (no penalty)"),
                Option(DEFY, f"Defy it (-{each.penalty(rules)})"),
            ],
            said.get(_stance(each)),
            help=each.acting_out,
        )
        for each in someone.condition.imbalances
    ]


def _stance(imbalance: Imbalance) -> str:
    return f"imbalance_{imbalance.number}"


def defied(someone: Participant, values: Values) -> list[Imbalance]:
    return [each for each in someone.condition.imbalances if values.get(_stance(each)) == DEFY]


def modifiers(
    someone: Participant, values: Values, rules: Rules, usual_skill: str = ""
) -> list[tuple[str, int]]:
    found = [
        someone.traits.skill(values.get("skill") or usual_skill.capitalize()),
        ("situation", values.get("situation", 0)),
    ]
    if worst := max(defied(someone, values), key=lambda each: each.rank, default=None):
        found.append((f"defying {worst.name}", -worst.penalty(rules)))
    return found


def roll_as_described(
    someone: Participant, values: Values, added: Modifiers, purpose: str, play: Play
) -> Rolled:
    """Records which Imbalances were acted out, and rolls their pool."""
    defying = defied(someone, values)
    acting = [each for each in someone.condition.imbalances if each not in defying]
    stances = [
        f"{verb} {listed(quoted(each.name) for each in imbalances)}"
        for verb, imbalances in (("acts out", acting), ("defies", defying))
        if imbalances
    ]
    if stances:
        play.tell(f"{someone.name} {', but '.join(stances)}.")
    return roll(play, f"{someone.name}'s {purpose}", someone.traits.dice, added)
