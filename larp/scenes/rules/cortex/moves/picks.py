"""Choosing the total and the effect from a roll, which locks it."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Choices, Field, Option, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import clashes, picking, purse
from larp.scenes.rules.cortex.moves.base import SceneMove
from larp.scenes.rules.cortex.picking import Pick
from larp.scenes.rules.cortex.state import Clash, State, Throw


def _unlocked(state: State, who: str) -> tuple[Clash, Throw]:
    if clash := state.clash:
        throw = clash.action if clash.action.who == who else clash.reactions.get(who)
        if throw and not throw.is_locked:
            return clash, throw
    raise Illegal("locked", "No roll is open. A result is locked once it is announced.")


def _effect_labels(state: State, clash: Clash, throw: Throw) -> dict[str, str]:
    if throw is not clash.action or len(clash.targets) == 1:
        return {"effect": "Effect die"}
    return {
        f"effect_{number}": f"Effect die on {state.name(target)}"
        for number, target in enumerate(clash.targets, 1)
    }


class PickDice(SceneMove):
    kind = "pick"
    label = "Lock in your dice"
    help = "The best total is already chosen. The largest die left is the effect."

    def require(self, state: State, who: str) -> None:
        _unlocked(state, who)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        clash, throw = _unlocked(state, who)
        best, dice = clashes.suggestion(state, clash, throw), throw.dice
        options = [
            Option(str(at), dice[at].label, sides=dice[at].sides, face=dice[at].face)
            for at in picking.usable(dice)
        ]
        free, tier = len(best.total), clashes.tier_of(state, who)
        can_buy = purse.can_keep(state, who, purse.ANY_DIE)
        price = "a doom die at least as large" if state.is_referees(who) else "1 PP"
        fields: list[Field] = [
            Choices(
                "total",
                "Dice to add up",
                options,
                least=free,
                most=min(len(options), free + tier.most_extra * can_buy),
                default=[str(at) for at in best.total],
                help=f"{free} are free. Each one more costs {price}.",
            )
        ]
        labels = _effect_labels(state, clash, throw)
        effects = [Option("", "The largest left"), *options]
        for name, label in labels.items():
            fields.append(Choice(name, label, effects, is_advanced=len(labels) == 1))
        if can_buy and throw is clash.action and not state.contest:
            label = f"Keep more effect dice ({price} each)"
            fields.append(Choices("spare", label, options, is_advanced=True))
        return fields

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        clash, throw = _unlocked(state, who)
        names = list(_effect_labels(state, clash, throw))
        total, spare = ([int(at) for at in values.get(name, ())] for name in ("total", "spare"))
        taken = [*total]
        chosen = [(name, int(values[name])) for name in names if values[name]]
        for name, at in chosen + [("spare", at) for at in spare]:
            if at in taken:
                raise Illegal.value(name, f"{throw.dice[at].label} is already used in this roll.")
            taken.append(at)
        left = iter(picking.largest_left(throw.dice, taken))
        effects = [int(values[name]) if values[name] else next(left, None) for name in names]
        # The smallest dice count as the bought ones, which costs the referee least.
        sizes = sorted((throw.dice[at].sides for at in total), reverse=True)
        bought = sizes[clashes.tier_of(state, who).dice_in_total :]
        bought += [throw.dice[at].sides for at in spare]
        kept = "one more die" if len(bought) == 1 else f"{len(bought)} more dice"
        purse.pay_to_keep(state, who, bought, f"to keep {kept}", play)
        clashes.lock(state, clash, throw, Pick(total, effects, spare), play)


class PickDoom(PickDice):
    kind = "pick_doom"
    label = "Lock in the doom pool's dice"
    is_for_table = True
