"""What becomes of the vanquished, and the roll of whatever Ripples a conflict leaves."""

from collections.abc import Sequence

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Choices, Field, Flag, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import counted, sentence
from larp.scenes.rules.ripples.chances import imbalance_chances
from larp.scenes.rules.ripples.flow import (
    DEFEAT,
    REFEREE,
    SceneMove,
    living,
    require_conflict,
    require_no_roll,
)
from larp.scenes.rules.ripples.harm import inflict
from larp.scenes.rules.ripples.kinds import rank_of
from larp.scenes.rules.ripples.pools import roll
from larp.scenes.rules.ripples.state import Participant, Ripple, State


class NarrateDefeat(SceneMove):
    kind = "narrate_defeat"
    label = "Narrate the defeat"
    group = DEFEAT

    def check(self, state: State, who: str) -> None:
        victor = living(state, who)
        if not self._fallen(state, who):
            raise Illegal("no_defeat", f"{victor.name} has no defeat to narrate.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [Option(each.who, each.name) for each in self._fallen(state, who)]
        return [
            Choice("fallen", "Whose", options),
            Text("story", "A defeat that fits", is_required=True, longest=500),
            Flag("to_the_death", "It is meant to kill", help="The referee must confirm a death."),
        ]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        fallen = state[values["fallen"]]
        fallen.victor, fallen.is_doomed = "", values["to_the_death"]
        play.tell(sentence(f"{state[who].name} defeats {fallen.name}", values["story"]))
        if fallen.is_doomed:
            play.tell(f"{fallen.name}'s life is in the referee's hands.")

    def _fallen(self, state: State, who: str) -> list[Participant]:
        return [each for each in state.living if each.victor == who]


class ConfirmDeath(SceneMove):
    kind = "confirm_death"
    label = "Confirm death"
    group = DEFEAT
    needs_referee = True
    confirm = "This character dies. Are you sure?"

    def check(self, state: State, who: str) -> None:
        someone = living(state, who)
        if someone.standing != "vanquished" and not someone.condition.is_helpless(state.rules):
            raise Illegal("not_vanquished", f"{someone.name} has not been vanquished.")
        require_no_roll(state)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        someone = state[who]
        someone.condition.is_dead = True
        someone.track, someone.victor, someone.is_doomed = [], "", False
        play.tell(f"{someone.name} dies. The referee confirms it.", tone="bad")


class Spare(SceneMove):
    kind = "spare"
    label = "Rule that they live"
    group = DEFEAT
    needs_referee = True

    def check(self, state: State, who: str) -> None:
        someone = living(state, who)
        if not someone.is_doomed:
            raise Illegal("not_doomed", f"Nobody has asked for {someone.name}'s death.")

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        state[who].is_doomed = False
        play.tell(f"{state[who].name} lives.", tone="good")


class Aftermath(SceneMove):
    kind = "aftermath"
    label = "Roll the aftermath"
    help = "One die for each Ripple, and then the track is emptied."

    def check(self, state: State, who: str) -> None:
        _require_aftermath(state)
        _require_ripples(living(state, who))

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        return _chances(state, state[who])

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        _face_ripples(state, state[who], play)


class Withdraw(Aftermath):
    kind = "withdraw"
    label = "Withdraw and roll the aftermath now"
    help = "For someone who must leave the scene before the conflict ends."
    group = REFEREE
    needs_referee = True

    def check(self, state: State, who: str) -> None:
        require_conflict(state)
        require_no_roll(state)
        _require_ripples(living(state, who))

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        if state[who].standing == "standing":
            state[who].standing = "yielded"
        play.tell(f"{state[who].name} withdraws from the conflict.")
        super().act(state, who, values, play)


class AftermathForAll(SceneMove):
    kind = "aftermath_for_all"
    label = "Roll the aftermath for several"
    is_for_table = True

    def check(self, state: State, who: str) -> None:
        _require_aftermath(state)
        if len(state.rippled) < 2:
            raise Illegal("only_one", f"Only {state.rippled[0].name} is left to roll.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [
            Option(each.who, f"{each.name} ({counted(len(each.track), 'Ripple')})")
            for each in state.rippled
        ]
        npcs = [each.who for each in state.rippled if each.is_npc]
        usual = npcs or [each.value for each in options]
        return [Choices("people", "Roll for", options, 1, len(options), usual)]

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        return [
            Chance(f"{state[each].name}: {chance.event}", chance.odds)
            for each in values["people"]
            for chance in _chances(state, state[each])[:1]
        ]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        for each in values["people"]:
            _face_ripples(state, state[each], play)


def _require_aftermath(state: State) -> None:
    if state.phase != "aftermath":
        raise Illegal("no_aftermath", "The aftermath is rolled when a conflict ends.")


def _require_ripples(someone: Participant) -> None:
    if not someone.track:
        raise Illegal("no_ripples", f"{someone.name} has no Ripples to roll.")


def _deciding_ripple(someone: Participant) -> Ripple:
    """The latest of the commonest kind."""
    counts = someone.ripples_by_kind
    return max(reversed(someone.track), key=lambda ripple: counts[ripple.kind])


def _chances(state: State, someone: Participant) -> list[Chance]:
    rules, kind = state.rules, _deciding_ripple(someone).kind
    if not rules.defended_aftermath:
        return imbalance_chances(
            someone, kind, rules, lambda value: value - rules.aftermath_discount
        )
    added = rules.defence_discount - rules.aftermath_discount
    return imbalance_chances(someone, kind, rules, lambda value: value + added, someone.traits.dice)


def _face_ripples(state: State, someone: Participant, play: Play) -> None:
    rules, name, count = state.rules, someone.name, len(someone.track)
    rolled = roll(play, f"{name}'s aftermath", count, [("", -rules.aftermath_discount)])
    play.tell(f"{name} faces {counted(count, 'Ripple')}.", rolled.arithmetic, rolled.shown)
    result = rolled.total
    if rules.defended_aftermath and rank_of(result):
        added = [("", -rules.defence_discount)]
        defence = roll(play, f"{name}'s defence against the aftermath", someone.traits.dice, added)
        sums = f"{defence.arithmetic}; {result} - {defence.total} = {result - defence.total}"
        play.tell(f"{name} defends against it.", sums, defence.shown)
        result -= defence.total
    ripple = _deciding_ripple(someone)
    someone.track = []
    cause = f"The conflict with {state[ripple.attacker].name}" if ripple.attacker else "A conflict"
    inflict(state, someone, ripple.kind, result, ripple.attacker, cause, play)
