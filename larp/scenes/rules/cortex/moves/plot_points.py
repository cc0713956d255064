"""Plot points that are earned and spent apart from a roll."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Field, Number, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.scenes.rules.cortex import limits, purse
from larp.scenes.rules.cortex.moves.base import SceneMove
from larp.scenes.rules.cortex.state import Asset, State

PLOT_POINTS = "Plot points and Limits"


def referees_ones(state: State) -> list[str]:
    return sorted(who for who, count in state.ones.items() if count and state.is_referees(who))


class Activate(SceneMove):
    kind = "activate"
    label = "Activate the referee's 1 (1 PP)"
    group = PLOT_POINTS

    def require(self, state: State, who: str) -> None:
        purse.require_points(state.actor(who), 1)
        if not referees_ones(state):
            raise Illegal("no_opportunity", "The referee has no 1 on the table.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        options = [
            Option(str(each.id), f"Recover from {each.label}")
            for each in state.actor(who).hindrances
            if each.kind in ("shutdown", "backfire")
        ]
        options.append(Option("opening", "My next push is d8, or my next stunt d10"))
        return [Choice("gain", "For", options)]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        actor = state.actor(who)
        state.ones[referees_ones(state)[0]] -= 1
        purse.spend(actor, 1, "to activate the referee's 1", play)
        if values["gain"] == "opening":
            actor.openings += 1
            play.tell(f"{actor.name}'s next push is d8, or their next stunt d10.")
        else:
            limits.lift(
                actor, next(e for e in actor.hindrances if str(e.id) == values["gain"]), play
            )


def _fleeting(state: State, who: str) -> dict[str, Asset]:
    assets = state.actor(who).assets
    return {str(each.id): each for each in assets if not each.is_kept and not each.is_support}


class KeepAsset(SceneMove):
    kind = "keep_asset"
    label = "Keep an asset for the scene (1 PP)"
    group = PLOT_POINTS

    def require(self, state: State, who: str) -> None:
        purse.require_points(state.actor(who), 1)
        if not _fleeting(state, who):
            raise Illegal("no_asset", f"{state.name(who)} has no asset that lasts one roll.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        assets = _fleeting(state, who).items()
        return [Choice("asset", "Asset", [Option(key, e.name, sides=e.sides) for key, e in assets])]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        asset = _fleeting(state, who)[values["asset"]]
        asset.is_kept = True
        purse.spend(state.actor(who), 1, f"to keep {asset.name} for the scene", play)


class Award(SceneMove):
    kind = "award"
    label = "Award plot points"
    group = "Referee's rulings"
    needs_referee = True

    def require(self, state: State, who: str) -> None:
        purse.require_points(state.actor(who), 0)

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return [Number("points", "How many", 1, 9, 1), Text("why", "For", "courting danger", True)]

    def apply(self, state: State, who: str, values: Values, play: Play) -> None:
        purse.earn(state.actor(who), values["points"], f"for {values['why']}", play)
