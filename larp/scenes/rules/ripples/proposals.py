"""The attacker proposes an Imbalance's wording, and the referee approves it."""

from collections.abc import Sequence
from dataclasses import replace

from larp.base.tabletop.fields import Choice, Field, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.ripples.flow import SceneMove
from larp.scenes.rules.ripples.imbalances import Draft
from larp.scenes.rules.ripples.state import State, Unworded
from larp.scenes.rules.ripples.wording import adopt, read_draft, summary, wording_fields

REASONS = {
    "follow": "It must follow from the attack as described",
    "whole": "It must limit one whole faculty",
    "degree": "It must limit no more and no less than its rank allows",
    "outside": "It must matter outside combat too",
    "tailored": "It must not be tailored to switch off one item or technique",
}


class _WordingMove(SceneMove):
    refusal: str

    def is_mine(self, each: Unworded, who: str) -> bool:
        return each.draft.wording is not None

    def check(self, state: State, who: str) -> None:
        if not self._mine(state, who):
            raise Illegal("nothing_to_word", self.refusal)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        mine = self._mine(state, who)
        options = [
            Option(key, f"{each.bearer.name}: {each.imbalance.severity}", help=_detail(each.draft))
            for key, each in mine.items()
        ]
        return [Choice("imbalance", "Imbalance", options), *self.further_fields(mine)]

    def further_fields(self, mine: dict[str, Unworded]) -> Sequence[Field]:
        return wording_fields({key: each.imbalance for key, each in mine.items()})

    def chosen(self, state: State, who: str, values: Values) -> Unworded:
        return self._mine(state, who)[values["imbalance"]]

    def _mine(self, state: State, who: str) -> dict[str, Unworded]:
        return {each.key: each for each in state.unworded if self.is_mine(each, who)}


def _detail(draft: Draft) -> str:
    return summary(draft.wording) if draft.wording else draft.note


class Propose(_WordingMove):
    kind = "propose"
    label = "Propose the wording"
    help = "It follows from your attack, limits one whole faculty, and matters outside combat too."
    refusal = "Only the attacker proposes wording, for an Imbalance that is waiting for it."

    def is_mine(self, each: Unworded, who: str) -> bool:
        return each.draft.wording is None and each.proposer is not None and each.proposer.who == who

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        each = self.chosen(state, who, values)
        each.imbalance.draft = draft = read_draft(each.imbalance, values)
        play.tell(f"For {each.bearer.name}, {state[who].name} proposes {_detail(draft)}")


class Word(_WordingMove):
    """Word an Imbalance. An NPC's attack is the referee's own, so it needs no approval."""

    kind = "word"
    label = "Word the Imbalance"
    help = "It follows from the attack, limits one whole faculty, and matters outside combat too."
    refusal = "No Imbalance is waiting for the referee's wording."
    is_for_table = True

    def is_mine(self, each: Unworded, who: str) -> bool:
        return each.draft.wording is None and each.proposer is None

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        each = self.chosen(state, who, values)
        adopt(each.bearer.name, each.imbalance, values, play)


class Approve(_WordingMove):
    kind = "approve"
    label = "Approve the wording"
    refusal = "No wording has been proposed."
    is_for_table = True

    def further_fields(self, mine: dict[str, Unworded]) -> Sequence[Field]:
        return [replace(field, is_advanced=True) for field in super().further_fields(mine)]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        each = self.chosen(state, who, values)
        adopt(each.bearer.name, each.imbalance, values, play)


class Refuse(_WordingMove):
    kind = "refuse"
    label = "Refuse the wording"
    refusal = "No wording has been proposed."
    is_for_table = True

    def further_fields(self, mine: dict[str, Unworded]) -> Sequence[Field]:
        return [Choice("reason", "Why", [Option(*reason) for reason in REASONS.items()])]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        note = f"The referee refuses the wording. {REASONS[values['reason']]}."
        self.chosen(state, who, values).imbalance.draft = Draft(note)
        play.tell(note)


class WordLater(SceneMove):
    kind = "word_later"
    label = "Leave the wording for later"
    help = "The Imbalance counts at once. Reword it when there is time, here or on the sheet."
    is_for_table = True

    def check(self, state: State, who: str) -> None:
        if not state.unworded:
            raise Illegal("nothing_to_word", "No Imbalance is waiting for its wording.")

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        for each in state.unworded:
            each.imbalance.draft = None
        play.tell("The wording is left for later.")
