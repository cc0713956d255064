"""Rolling what was declared, and settling a hit."""

from collections.abc import Sequence
from copy import deepcopy

from larp.base.tabletop.display import Chance
from larp.base.tabletop.fields import Choice, Field, Flag, Option, Spread, Values
from larp.base.tabletop.moves import Play
from larp.scenes.rules.mage_blade import (
    chances,
    damage,
    hit_options,
    odds,
    resolution,
    saves,
    targets,
)
from larp.scenes.rules.mage_blade.arenas import ARENAS
from larp.scenes.rules.mage_blade.moves.base import SceneMove
from larp.scenes.rules.mage_blade.state import State


class Roll(SceneMove):
    kind, label, step = "roll", "Roll", "roll"

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        copy = deepcopy(state)
        return chances.of_actions(copy, resolution.up_next(copy))

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        resolution.roll_next(state, play)


class Spend(SceneMove):
    kind, label, step = "spend", "Spend the net", "spend"

    def fields(self, state: State, who: str) -> Sequence[Field]:
        hit = state.hits[0]
        locations = ARENAS[hit.arena].locations
        usual = Option("", f"The {locations[0].label}, or where an option needs it")
        return [
            Spread(
                "options",
                f"Net {hit.net} against {state[hit.target].name}",
                options=hit_options.options(state, hit),
                points=hit.net,
                must_use_all=False,
                help=f"Before options, the damage is {hit.damage} = {hit.damage.total}.",
            ),
            Flag("rest", "Put the rest into Greater damage", default=True),
            Choice(
                "location",
                "Where it lands",
                options=[usual, *(Option(each.key, each.label.capitalize()) for each in locations)],
                is_advanced=hit.level != "critical",
            ),
        ]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        hit, bought = state.hits[0], values["options"]
        if values["rest"]:
            bought = hit_options.topped_up(state, hit, bought)
        hit_options.spend(state, hit, bought, values["location"], play)


class SpreadDamage(SceneMove):
    kind, label, step = "spread", "Spread the damage", "spread"

    def fields(self, state: State, who: str) -> Sequence[Field]:
        hit = state.hits[0]
        arena, name = ARENAS[hit.arena], state[hit.target].name
        options = [
            Option(each, f"{each.title()} (now {left})", most=left)
            for each, left in damage.room(state, hit).items()
        ]
        points, lasting = damage.suggested(state, hit)
        fields = [
            Spread(
                "damage",
                f"{hit.level.title()} damage to {name}",
                options=options,
                points=sum(points.values()),
                default=points,
                help=f"A suggestion is filled in. {arena.words['zero']}",
            )
        ]
        if lasting:
            total = sum(lasting.values())
            fields.append(
                Spread(
                    "permanent", "Permanent points", options=options, points=total, default=lasting
                )
            )
        return fields

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        damage.wound(state, state.hits.pop(0), values["damage"], values.get("permanent", {}), play)


class Resist(SceneMove):
    kind, label, step = "resist", "Roll to resist", "save"

    def chances(self, state: State, who: str, values: Values) -> Sequence[Chance]:
        save = state.saves[0]
        tn = targets.for_save(state, save, ARENAS[save.arena]).total
        return [Chance(f"Manages to {saves.aim_of(state, save)} (TN {tn})", odds.succeeds(tn))]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        saves.roll_save(state, play)
