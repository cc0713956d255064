"""An Imbalance as a story: its beats, its payoff, and the experience that it earns."""

from collections.abc import Sequence

from larp.base.tabletop.fields import Choice, Field, Number, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import counted, quoted, sentence
from larp.scenes.rules.ripples.bearers import Bearer, Personal, imbalance_field
from larp.scenes.rules.ripples.flow import IMBALANCES
from larp.scenes.rules.ripples.imbalances import Ending, Imbalance
from larp.scenes.rules.ripples.kinds import RANKS


class AwardBeat(Personal):
    kind = "beat"
    label = "Award a beat"
    help = "For acting an Imbalance out when that really cost them something."
    group = IMBALANCES
    needs_referee = True

    def check(self, bearer: Bearer) -> None:
        bearer.require_imbalance()
        if not self._open(bearer, bearer.scene):
            raise Illegal("beat_given", f"{bearer.name} can earn no more beats in this scene.")

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        return [
            imbalance_field(self._open(bearer, bearer.scene)),
            *bearer.scene_fields(),
            Text("cost", "What it cost them"),
        ]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        imbalance = bearer.condition.numbered(values["imbalance"])
        scene = values["scene"].casefold() if bearer.scene is None else bearer.scene
        if imbalance not in self._open(bearer, scene):
            message = f"{quoted(imbalance.name)} can earn no more beats in that scene."
            raise Illegal.value("scene", message)
        imbalance.beats.append(scene)
        opening = f"{bearer.name} earns a beat for {quoted(imbalance.name)}"
        count = f"{len(imbalance.beats)} of {imbalance.beats_needed(bearer.rules)} beats"
        play.tell(sentence(opening, values["cost"]), count, tone="good")

    def _open(self, bearer: Bearer, scene: str | None) -> list[Imbalance]:
        return [
            each
            for each in bearer.condition.imbalances
            if scene is None or each.beats.count(scene) < bearer.rules.beats_per_scene
        ]


class Hope(Personal):
    kind = "hope"
    label = "Name the hoped-for payoff"
    help = "Referees plan scenes from it."
    group = IMBALANCES

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        return [
            imbalance_field(bearer.condition.imbalances),
            Text("payoff", "How you hope that it ends", is_required=True),
        ]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        imbalance = bearer.condition.numbered(values["imbalance"])
        imbalance.payoff = values["payoff"]
        if imbalance.draft:
            imbalance.draft.payoff = imbalance.payoff
        opening = f"The hoped-for payoff of {bearer.name}'s {quoted(imbalance.name)}"
        play.tell(sentence(opening, imbalance.payoff))


class Payoff(Personal):
    kind = "payoff"
    label = "Call the payoff scene"
    help = "It removes the Imbalance."
    group = IMBALANCES
    waits_for_rolls = True

    def check(self, bearer: Bearer) -> None:
        bearer.require_imbalance()
        if not self._ripe(bearer):
            counts = "; ".join(
                f"{quoted(each.name)} has {len(each.beats)} of "
                f"{counted(each.beats_needed(bearer.rules), 'beat')}"
                for each in bearer.condition.imbalances
            )
            rest = f"Rest also earns it, once the aggravation is down to {bearer.rules.rest_floor}."
            raise Illegal("payoff_not_earned", f"No payoff is earned yet: {counts}. {rest}")

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        return [
            imbalance_field(self._ripe(bearer)),
            *bearer.scene_fields(),
            Text("story", "How it ends", is_required=True, longest=500),
        ]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        imbalance = bearer.condition.numbered(values["imbalance"])
        opening = f"{bearer.name} is free of {quoted(imbalance.name)} at last"
        play.tell(sentence(opening, values["story"]), tone="good")
        scene = values.get("scene", play.now.title)
        bearer.condition.end(imbalance, "payoff scene", scene, values["story"], play.now)

    def _ripe(self, bearer: Bearer) -> list[Imbalance]:
        return [each for each in bearer.condition.imbalances if each.is_ripe(bearer.rules)]


class Reward(Personal):
    kind = "reward"
    label = "Rule on experience"
    needs_referee = True

    def check(self, bearer: Bearer) -> None:
        if not self._waiting(bearer):
            raise Illegal("nothing_earned", f"{bearer.name} has no payoff waiting for approval.")

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        endings = [
            Option(key, f"{each.name}: {self._worth(bearer, each)} experience", help=each.story)
            for key, each in self._waiting(bearer).items()
        ]
        verdicts = [Option("approve", "Approve it"), Option("withhold", "Withhold it")]
        return [Choice("ending", "Payoff", endings), Choice("verdict", "Experience", verdicts)]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        ending = self._waiting(bearer)[values["ending"]]
        if values["verdict"] == "withhold":
            ending.experience = 0
            play.tell(f"{bearer.name} earns no experience for {quoted(ending.name)}.")
            return
        ending.experience = self._worth(bearer, ending)
        bearer.condition.experience += ending.experience
        play.tell(
            f"{bearer.name} earns {ending.experience} experience for {quoted(ending.name)}.",
            f"{RANKS[ending.worst_rank]} at its worst: "
            f"rank {ending.worst_rank} x {bearer.rules.experience_per_rank}",
            tone="good",
        )

    def _waiting(self, bearer: Bearer) -> dict[str, Ending]:
        endings = bearer.condition.endings
        return {str(each.number): each for each in endings if each.experience is None}

    def _worth(self, bearer: Bearer, ending: Ending) -> int:
        return ending.worst_rank * bearer.rules.experience_per_rank


class Spend(Personal):
    kind = "spend"
    label = "Spend experience"
    help = "Agree with staff what it buys. They make any change to your traits."
    group = "Experience"

    def check(self, bearer: Bearer) -> None:
        if not bearer.condition.experience:
            raise Illegal("no_experience", f"{bearer.name} has no experience to spend.")

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        return [
            Number("amount", "Experience", 1, bearer.condition.experience, 1),
            Text("purpose", "What it buys", is_required=True),
        ]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        had, amount = bearer.condition.experience, values["amount"]
        bearer.condition.experience -= amount
        text = sentence(f"{bearer.name} spends {amount} experience", values["purpose"])
        play.tell(text, f"{had} - {amount} = {had - amount}")
