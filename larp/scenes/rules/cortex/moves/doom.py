"""How the referee grows and spends the doom pool."""

from collections.abc import Sequence
from dataclasses import dataclass

from larp.base.tabletop.fields import Choice, Field, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import purse, steps
from larp.scenes.rules.cortex.moves.base import (
    WHY,
    SceneMove,
    because,
    require_calm,
    require_endings_settled,
)
from larp.scenes.rules.cortex.state import State
from larp.scenes.rules.cortex.steps import GONE, SIZES, rollable, step, written
from larp.scenes.rules.cortex.traits import Rated

BOUGHT_DIE = 6
FREE_DISTINCTIONS = 3
ENDING = (12, 12)
DISTINCTION_FIELDS = [
    Text("name", "Name", is_required=True, longest=60),
    Choice("die", "Intensity", steps.options(), "d8", help="Dim light d6, pitch black d12."),
]


class DoomMove(SceneMove):
    group = "Doom pool"
    is_for_table = True


@dataclass(frozen=True)
class _Deal:
    who: str
    ones: int
    points: int
    doom: list[int]
    gain: str


def _deals(state: State) -> dict[str, _Deal]:
    deals, doom = {}, state.doom
    for who, ones in sorted(state.ones.items()):
        if not ones or state.is_referees(who):
            continue
        die = rollable(step(BOUGHT_DIE, ones - 1))
        deals[f"{who}.all"] = _Deal(who, ones, 1, [*doom, die], f"add a d{die}")
        if ones > 1:
            added = [BOUGHT_DIE] * ones
            deals[f"{who}.each"] = _Deal(who, ones, ones, doom + added, f"add {written(added)}")
            deals[f"{who}.one"] = _Deal(who, 1, 1, [*doom, BOUGHT_DIE], "add a d6, using one 1")
        if doom and doom[0] < SIZES[-1]:
            gain = f"step up a d{doom[0]}{', using one 1' if ones > 1 else ''}"
            deals[f"{who}.step"] = _Deal(who, 1, 1, [step(doom[0], 1), *doom[1:]], gain)
    return deals


class BuyOnes(DoomMove):
    kind = "buy_ones"
    label = "Buy a player's 1s"
    help = "Play does not wait for this. They lapse when that player next rolls."
    group = ""

    def require(self, state: State, who: str) -> None:
        if not _deals(state):
            raise Illegal("no_opportunity", "No player has a 1 on the table.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [
            Option(key, f"{deal.points} PP to {state.name(deal.who)}: {deal.gain}")
            for key, deal in _deals(state).items()
        ]
        return [Choice("deal", "Pay", options), WHY]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        deal = _deals(state)[values["deal"]]
        state.ones[deal.who] -= deal.ones
        purse.earn(state.actor(deal.who), deal.points, "for their bad luck", play)
        purse.set_doom(state, deal.doom, because(values, "Doom grows."), play)


class ChangeDoom(DoomMove):
    kind = "change_doom"
    label = "Chaos rises, or villains tire"
    help = "Change the doom pool as the story demands."

    def require(self, state: State, who: str) -> None:
        """Allow it at any time."""

    def fields(self, state: State, who: str) -> Sequence[Field]:
        held = sorted(set(state.doom))
        changes = [(GONE, die, f"Add a d{die}") for die in SIZES]
        changes += [(die, step(die, 1), f"Step up a d{die}") for die in held if die < SIZES[-1]]
        changes += [(die, step(die, -1), f"Step back a d{die}") for die in held if die > SIZES[0]]
        changes += [(die, GONE, f"Remove a d{die}") for die in held]
        options = [Option(f"{old}.{new}", label) for old, new, label in changes]
        return [Choice("change", "Change", options, f"{GONE}.{BOUGHT_DIE}"), WHY]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        old, new = map(int, values["change"].split("."))
        doom = purse.doom_after(state.doom, [old] if old else []) + ([new] if new else [])
        story = because(values, "Chaos rises." if new > old else "The villains tire.")
        purse.set_doom(state, doom, story, play)


def _distinction_price(state: State) -> list[int]:
    is_free = not state.has_begun and len(state.distinctions) < FREE_DISTINCTIONS
    return [] if is_free else [state.rules.twist_die]


def add_distinction(state: State, values: Values, play: Play) -> None:
    state.distinctions.append(Rated(values["name"], steps.read(values["die"])))
    play.tell(f"Scene distinction: {values['name']} {values['die']}.")


class AddDistinction(DoomMove):
    kind = "distinction"
    label = "Add a scene distinction"
    help = "Three are free before the first turn. Later ones cost a doom die."

    def require(self, state: State, who: str) -> None:
        purse.doom_after(state.doom, _distinction_price(state))

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return DISTINCTION_FIELDS

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        if price := _distinction_price(state):
            purse.spend_doom(state, price, "to change the scene", play)
        add_distinction(state, values, play)


class Reinforce(DoomMove):
    kind = "reinforce"
    label = "Bring in reinforcements or a villain"
    help = "This pays for them. Then add them to the scene."

    def require(self, state: State, who: str) -> None:
        purse.doom_after(state.doom, [state.rules.twist_die])

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [WHY]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        purse.spend_doom(state, [state.rules.twist_die], "on reinforcements", play)
        play.tell(because(values, "More trouble arrives."), tone="bad")


class EndScene(DoomMove):
    kind = "end_scene"
    label = "Spend 2d12 to end the scene"
    confirm = "End the scene now?"

    def require(self, state: State, who: str) -> None:
        purse.doom_after(state.doom, ENDING)
        require_calm(state)
        require_endings_settled(state.present)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [WHY]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        purse.spend_doom(state, ENDING, "to end the scene", play)
        play.tell(because(values, "Events overtake everyone."), tone="heading")
        state.is_over = True
