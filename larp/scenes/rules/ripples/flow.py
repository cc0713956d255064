"""What every move in a scene shares: waiting its turn, and moving play on afterwards."""

from abc import abstractmethod

from larp.base.tabletop.fields import Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Move, Play
from larp.base.words import listed
from larp.scenes.rules.ripples.state import Participant, State

# The groups that rarer moves are folded under.
OTHER_ROLLS = "Other rolls"
IMBALANCES = "Imbalances"
DEFEAT = "Defeat"
REFEREE = "Referee"


class SceneMove(Move[State]):
    def perform(self, state: State, who: str, values: Values, play: Play) -> None:
        state.scene, state.game_day = play.now.scene, play.now.game_day
        self.act(state, who, values, play)
        move_on(state, play)

    @abstractmethod
    def act(self, state: State, who: str, values: Values, play: Play) -> None: ...


def move_on(state: State, play: Play) -> None:
    if state.is_rolling:
        return
    if state.phase == "conflict":
        fighting = [each.who for each in state.fighting]
        state.to_act = [who for who in state.to_act if who in fighting]
        if len(fighting) < 2:
            end_conflict(state, play)
    if state.phase == "aftermath" and not state.rippled:
        state.phase = "free"


def end_conflict(state: State, play: Play) -> None:
    state.phase, state.round, state.to_act = "aftermath", 0, []
    play.tell("Aftermath", tone="heading")
    if state.rippled:
        names = listed(each.name for each in state.rippled)
        play.tell(f"The conflict is over. {names} must face their Ripples.")
    else:
        play.tell("The conflict is over, and nobody has Ripples to face.")


def end_turn(state: State, who: str) -> None:
    state.to_act = [each for each in state.to_act if each != who]


def living(state: State, who: str) -> Participant:
    someone = present(state, who)
    if not someone.is_alive:
        raise Illegal("dead", f"{someone.name} is dead.")
    return someone


def present(state: State, who: str) -> Participant:
    for each in state.present:
        if each.who == who:
            return each
    raise Illegal("not_present", "They are not in this scene.")


def awaited_roll(state: State) -> str:
    """What a half-resolved roll waits for, or nothing."""
    if state.attempt:
        return f"The referee judges {state[state.attempt.who].name}'s description."
    if state.blow is None:
        return ""
    target = state[state.blow.target].name
    if state.blow.has_landed:
        return f"{target} makes a Ripple roll."
    return f"{target} defends against {state[state.blow.attacker].name}."


def require_no_roll(state: State) -> None:
    if state.is_rolling:
        raise Illegal("roll_pending", f"A roll must be settled first. {awaited_roll(state)}")


def require_settled(state: State) -> None:
    require_no_roll(state)
    if unworded := state.unworded:
        raise Illegal(
            "wording_pending",
            f"{unworded[0].bearer.name}'s Imbalance must be worded first, "
            "unless the referee leaves that for later.",
        )


def require_conflict(state: State) -> None:
    if state.phase != "conflict":
        raise Illegal("no_conflict", "No conflict is under way.")


def require_no_aftermath(state: State) -> None:
    if state.phase == "aftermath":
        names = listed(each.name for each in state.rippled)
        raise Illegal("aftermath_pending", f"{names} must roll the aftermath first.")


def require_turn(state: State, who: str) -> None:
    someone = living(state, who)
    require_conflict(state)
    if someone.standing != "standing":
        raise Illegal("out", f"{someone.name} is out of the conflict ({someone.standing}).")
    require_settled(state)
    if not state.to_act:
        raise Illegal("not_your_turn", "The round is over. The referee rolls for order next.")
    if state.to_act[0] != who:
        raise Illegal("not_your_turn", f"It is {state[state.to_act[0]].name}'s turn.")


def require_time_to_act(state: State, who: str) -> None:
    """Refuse an action out of turn in a conflict. Outside one, anybody may act."""
    if state.phase == "conflict":
        require_turn(state, who)
    else:
        living(state, who)
        require_no_aftermath(state)
        require_no_roll(state)
