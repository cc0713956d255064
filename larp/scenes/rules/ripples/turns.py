"""Beginning a conflict, the order of each round, and the ways in which it ends."""

from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choices, Field, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import listed, sentence
from larp.scenes.rules.ripples.chances import order_chances
from larp.scenes.rules.ripples.flow import (
    REFEREE,
    SceneMove,
    end_conflict,
    end_turn,
    require_conflict,
    require_no_aftermath,
    require_no_roll,
    require_settled,
    require_turn,
)
from larp.scenes.rules.ripples.pools import roll
from larp.scenes.rules.ripples.state import Participant, State


class Begin(SceneMove):
    kind = "begin"
    label = "Begin a conflict"
    help = "Everyone in it rolls for order."
    is_for_table = True

    def check(self, state: State, who: str) -> None:
        if state.phase == "conflict":
            raise Illegal("in_conflict", "A conflict is already under way.")
        require_no_aftermath(state)
        require_settled(state)
        if len(state.living) < 2:
            raise Illegal("too_few", "A conflict needs two. Add someone to the scene.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        if len(state.living) == 2:
            return ()
        options = [Option(each.who, each.name) for each in state.living]
        most = len(options) - 2
        return [Choices("watching", "Who stays out of it", options, 0, most, is_advanced=True)]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        watching = values.get("watching", ())
        return order_chances([each for each in state.living if each.who not in watching])

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        for each in state.living:
            each.standing = "watching" if each.who in values.get("watching", ()) else "standing"
            each.victor, each.is_doomed = "", False
        for each in state.people:
            each.missed_a_start = each.has_left
        state.phase = "conflict"
        _begin_round(state, play)


class NextRound(SceneMove):
    kind = "next_round"
    label = "Roll for the next round"
    is_for_table = True

    def check(self, state: State, who: str) -> None:
        require_conflict(state)
        require_settled(state)
        if state.to_act:
            names = listed(state[each].name for each in state.to_act)
            raise Illegal("round_not_over", f"The round is not over: {names} can still act.")

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        return order_chances(state.fighting)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        _begin_round(state, play)


def _begin_round(state: State, play: Play) -> None:
    state.round += 1
    play.tell(f"Round {state.round}", tone="heading")
    order = _roll_for_order(state.fighting, play)
    state.to_act = [each.who for each in order]
    state.people = order + [each for each in state.people if each.who not in state.to_act]
    play.tell(f"The order is {listed(each.name for each in order)}.")


def _roll_for_order(people: list[Participant], play: Play) -> list[Participant]:
    order: list[Participant] = []
    unplaced, again = [people], ""
    while unplaced:
        tied = unplaced.pop()
        if len(tied) == 1:
            order += tied
            continue
        by_value: dict[int, list[Participant]] = {}
        for each in tied:
            rolled = roll(play, f"{each.name}'s roll{again} for order", each.traits.dice)
            play.tell(f"{each.name} rolls{again} for order: {rolled.value}.", dice=rolled.shown)
            by_value.setdefault(rolled.value, []).append(each)
        unplaced += [by_value[value] for value in sorted(by_value)]
        again = " again"
    return order


class Yield(SceneMove):
    kind = "yield"
    label = "Yield"
    help = "You are out of the conflict, and face only the Ripples that you have now."

    def check(self, state: State, who: str) -> None:
        require_turn(state, who)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [Text("description", "How you yield")]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        state[who].standing = "yielded"
        play.tell(sentence(f"{state[who].name} yields", values["description"]))


class End(SceneMove):
    """End the conflict at a natural break. `CutShort` is the same move at any other time."""

    kind = "end"
    label = "End the conflict"
    help = "Everyone with Ripples then rolls the aftermath."
    is_for_table = True

    def check(self, state: State, who: str) -> None:
        require_conflict(state)
        require_no_roll(state)
        if not _is_at_a_break(state):
            raise Illegal(
                "round_not_over", "The round is not over. Cut the conflict short instead."
            )

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        end_conflict(state, play)


class CutShort(End):
    kind = "cut_short"
    label = "Cut the conflict short"
    group = REFEREE

    def check(self, state: State, who: str) -> None:
        require_conflict(state)
        require_no_roll(state)
        if _is_at_a_break(state):
            raise Illegal("at_a_break", "There is nothing to cut short. End the conflict instead.")


def _is_at_a_break(state: State) -> bool:
    return not state.unworded and (not state.to_act or state.looks_decided)


class SkipTurn(SceneMove):
    kind = "skip_turn"
    label = "Skip this turn"
    group = REFEREE
    is_for_table = True

    def check(self, state: State, who: str) -> None:
        require_conflict(state)
        require_settled(state)
        if not state.to_act:
            raise Illegal("round_over", "Everyone has had their turn.")

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        play.tell(f"{state[state.to_act[0]].name} lets the moment pass.")
        end_turn(state, state.to_act[0])


class CallOff(SceneMove):
    kind = "call_off"
    label = "Call off this roll"
    help = "A description is sent back to its player. An attack that was rolled comes to nothing."
    group = REFEREE
    is_for_table = True

    def check(self, state: State, who: str) -> None:
        if not state.is_rolling:
            raise Illegal("no_roll", "No roll is waiting.")
        if state.blow and state.blow.has_landed:
            raise Illegal("has_landed", "The hit has landed. Make the Ripple roll, or undo.")

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        if state.attempt:
            play.tell(f"The referee asks {state[state.attempt.who].name} to think again.")
            state.attempt = None
        else:
            play.tell("The referee calls off the attack.")
            state.blow = None
