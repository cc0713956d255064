"""The wording of an Imbalance, and the moves that change it in a scene or on a sheet.

In a conflict the attacker proposes it, and the referee approves it.
"""

from collections.abc import Sequence
from dataclasses import replace

from larp.base.bidi import without_controls
from larp.base.tabletop.fields import Choice, Field, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import quoted
from larp.scenes.rules.ripples.bearers import Bearer, Personal, imbalance_field
from larp.scenes.rules.ripples.flow import IMBALANCES, SceneMove
from larp.scenes.rules.ripples.imbalances import Draft, Imbalance, Wording
from larp.scenes.rules.ripples.kinds import FACULTIES, READY_WORDING
from larp.scenes.rules.ripples.state import State, Unworded

REASONS = {
    "follow": "It must follow from the attack as described",
    "whole": "It must limit one whole faculty",
    "degree": "It must limit no more and no less than its rank allows",
    "outside": "It must matter outside combat too",
    "tailored": "It must not be tailored to switch off one item or technique",
}


def wording_fields(choices: dict[str, Imbalance]) -> list[Field]:
    """The fields that word whichever of these is picked in a field named "imbalance"."""
    if len(choices) == 1:
        return _fields_for(*choices.values())
    return [
        replace(field, name=_name(field.name, key), shown_if=("imbalance", (key,)))
        for key, imbalance in choices.items()
        for field in _fields_for(imbalance)
    ]


def _name(field: str, key: str) -> str:
    return f"{field}_{key.replace(':', '_')}"


def _fields_for(imbalance: Imbalance) -> list[Field]:
    proposal = imbalance.draft if imbalance.draft and imbalance.draft.wording else None
    old = proposal.wording if proposal else imbalance.wording
    faculties = FACULTIES[imbalance.kind]
    usual = old.faculty if old else next(each for each in faculties if each != imbalance.declined)
    ready = {each: READY_WORDING[each][imbalance.rank - 1] for each in faculties}
    options = [
        Option(each, f"{each.title()}: {name}", help=acting_out)
        for each, (name, acting_out) in ready.items()
    ]
    # Words written for another rank are not offered again.
    kept = old if old and old.rank == imbalance.rank else Wording(imbalance.rank, usual)
    story = proposal or imbalance
    # Cutting it short must not part a name from its closing mark.
    cause = story.cause if len(story.cause) <= 200 else without_controls(story.cause)[:200]
    return [
        Choice("faculty", "Faculty that it limits", options, usual),
        Text("name", "Your own name for it", kept.name, longest=80, help="Or keep the one above."),
        Text("payoff", "Hoped-for payoff", story.payoff, help="A scene that might end it."),
        Text(
            "acting_out",
            "What acting it out looks like",
            kept.acting_out,
            help="Or keep the faculty's own.",
            is_advanced=True,
        ),
        Text("cause", "Cause", cause, is_advanced=True),
    ]


def read_draft(imbalance: Imbalance, values: Values) -> Draft:
    def said(field: str) -> str:
        return str(values[field if field in values else _name(field, values["imbalance"])])

    wording = Wording(imbalance.rank, said("faculty"), said("name"), said("acting_out"))
    return Draft(wording=wording, cause=said("cause"), payoff=said("payoff"))


def summary(wording: Wording) -> str:
    name, acting_out = wording.name_at(wording.rank), wording.acting_out_at(wording.rank)
    return f"{quoted(name)} ({wording.faculty}). {acting_out}"


def adopt(name: str, imbalance: Imbalance, values: Values, play: Play) -> None:
    draft = read_draft(imbalance, values)
    assert draft.wording
    imbalance.wording, imbalance.draft = draft.wording, None
    imbalance.cause, imbalance.payoff = draft.cause, draft.payoff
    play.tell(f"{name} now bears {summary(draft.wording)}", imbalance.severity)


class Reword(Personal):
    kind = "reword"
    label = "Reword an Imbalance"
    help = "The rank stays as it is."
    group = IMBALANCES
    needs_referee = True

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        imbalances = sorted(bearer.condition.imbalances, key=lambda each: not each.needs_wording)
        choices = {str(each.number): each for each in imbalances}
        return [imbalance_field(imbalances), *wording_fields(choices)]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        adopt(bearer.name, bearer.condition.numbered(values["imbalance"]), values, play)


class AskForOther(Personal):
    kind = "other_wording"
    label = "Ask for other wording"
    help = "If you would rather not portray it. You need give no reason, and the rank stays."
    group = IMBALANCES

    def check(self, bearer: Bearer) -> None:
        bearer.require_imbalance()
        if not self._worded(bearer):
            raise Illegal("not_worded", f"{bearer.name}'s Imbalance has no wording yet.")

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        return [imbalance_field(self._worded(bearer))]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        imbalance = bearer.condition.numbered(values["imbalance"])
        declined = (imbalance.draft and imbalance.draft.wording) or imbalance.wording
        assert declined
        imbalance.wording, imbalance.declined = None, declined.faculty
        if bearer.scene is not None:
            imbalance.draft = Draft("The player asked for other wording.")
        play.tell(f"{bearer.name}'s {imbalance.kind} Imbalance is to have other wording.")

    def _worded(self, bearer: Bearer) -> list[Imbalance]:
        imbalances = bearer.condition.imbalances
        return [each for each in imbalances if each.wording or (each.draft and each.draft.wording)]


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
