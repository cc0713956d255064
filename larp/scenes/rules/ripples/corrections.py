"""The referee's own hand: harm from outside a conflict, mistakes, and how a scene is run."""

from collections.abc import Sequence
from typing import get_args

from larp.base.tabletop.fields import Choice, Field, Flag, Number, Option, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Play
from larp.base.words import counted, quoted
from larp.scenes.rules.ripples.bearers import Bearer, Personal
from larp.scenes.rules.ripples.flow import REFEREE, SceneMove, living, require_no_roll
from larp.scenes.rules.ripples.harm import vanquish
from larp.scenes.rules.ripples.imbalances import Draft, aggravation_after
from larp.scenes.rules.ripples.kinds import FACULTIES, KIND_OPTIONS, rank_of
from larp.scenes.rules.ripples.state import Ripple, Standing, State


class GiveImbalance(Personal):
    kind = "give_imbalance"
    label = "Give an Imbalance"
    help = "For harm from outside a conflict, such as a fall. One of the same kind worsens."
    group = REFEREE
    needs_referee = True
    waits_for_rolls = True

    def check(self, bearer: Bearer) -> None:
        if bearer.condition.is_dead:
            raise Illegal("dead", f"{bearer.name} is dead.")

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        help = "10 is Minor, 20 Serious, 30 Grave and 40 Crippling."
        return [
            Choice("kind", "Kind", KIND_OPTIONS),
            Number("aggravation", "Aggravation", 10, bearer.rules.most_aggravation, 10, help=help),
            Text("cause", "Cause"),
        ]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        held = bearer.condition.worsened_by(values["kind"], bearer.rules)
        old_rank = held.rank if held else 0
        change = f"{quoted(held.name)} worsens" if held else "an Imbalance begins"
        aggravation = aggravation_after(values["aggravation"], held, bearer.rules)
        imbalance = held or bearer.condition.add(values["kind"], aggravation, play.now)
        imbalance.set_aggravation(aggravation)
        imbalance.cause, imbalance.resting_since = imbalance.cause or values["cause"], play.now.at
        if bearer.scene is not None and imbalance.rank != old_rank:
            imbalance.attacker, imbalance.draft = "", Draft()
        text = f"By the referee's ruling, {change} for {bearer.name}."
        play.tell(text, imbalance.severity, tone="bad")


class Correct(Personal):
    kind = "correct"
    label = "Correct Imbalances or experience"
    help = "An aggravation below 10 strikes the Imbalance out, with no payoff."
    group = REFEREE
    needs_referee = True
    waits_for_rolls = True

    def check(self, bearer: Bearer) -> None:
        """Experience can always be corrected."""

    def fields(self, bearer: Bearer) -> Sequence[Field]:
        def figure(name: str, label: str, most: int, now: int) -> Number:
            return Number(name, label, 0, max(most, now), now)

        fields: list[Field] = []
        most = bearer.rules.most_aggravation
        for each in bearer.condition.imbalances:
            number, name = each.number, each.name
            fields += [
                figure(f"aggravation_{number}", f"{name}: aggravation", most, each.aggravation),
                figure(f"beats_{number}", f"{name}: beats", 40, len(each.beats)),
            ]
        return [*fields, figure("experience", "Experience", 999, bearer.condition.experience)]

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        condition = bearer.condition
        changes = [("experience", condition.experience, values["experience"])]
        condition.experience = values["experience"]
        for each in list(condition.imbalances):
            aggravation, beats = (
                values[f"aggravation_{each.number}"],
                values[f"beats_{each.number}"],
            )
            changes += [
                (f"{quoted(each.name)} aggravation", each.aggravation, aggravation),
                (f"{quoted(each.name)} beats", len(each.beats), beats),
            ]
            each.beats = (each.beats + ["a correction"] * beats)[:beats]
            if not rank_of(aggravation):
                condition.imbalances.remove(each)
                continue
            if rank_of(aggravation) != each.rank and each.draft:
                each.draft = Draft()
            if each.worst_rank == each.rank:
                each.worst_rank = rank_of(aggravation)
            each.set_aggravation(aggravation)
        made = "; ".join(f"{what} from {old} to {new}" for what, old, new in changes if old != new)
        if not made:
            raise Illegal("unchanged", "Nothing was changed.")
        play.tell(f"The referee corrects {bearer.name}'s record.", made)


class Revive(Personal):
    kind = "revive"
    label = "Take back the death"
    group = REFEREE
    needs_referee = True
    confirm = "This character lives again. Are you sure?"

    def check(self, bearer: Bearer) -> None:
        if not bearer.condition.is_dead:
            raise Illegal("alive", f"{bearer.name} is not dead.")

    def perform(self, bearer: Bearer, values: Values, play: Play) -> None:
        bearer.condition.is_dead = False
        play.tell(f"{bearer.name} lives after all.", tone="good")


class CorrectTrack(SceneMove):
    kind = "correct_track"
    label = "Correct Ripples or standing"
    help = "It also brings someone who was watching into the conflict, from the next round."
    group = REFEREE
    needs_referee = True

    def check(self, state: State, who: str) -> None:
        living(state, who)
        require_no_roll(state)
        if state.phase == "free":
            raise Illegal("no_conflict", "Nobody has Ripples outside a conflict.")

    def fields(self, state: State, who: str) -> Sequence[Field]:
        counts = state[who].ripples_by_kind
        most = len(state[who].track) + 20 if state.rules.no_track else state.rules.track
        standings = [Option(each, each.title()) for each in get_args(Standing)]
        return [
            *(Number(kind, f"{kind.title()} Ripples", 0, most, counts[kind]) for kind in FACULTIES),
            Choice("standing", "They are", standings, state[who].standing),
        ]

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        someone, rules = state[who], state.rules
        track: list[Ripple] = []
        wanted = {kind: values[kind] for kind in FACULTIES}
        for ripple in someone.track:
            if wanted[ripple.kind]:
                wanted[ripple.kind] -= 1
                track.append(ripple)
        track += [Ripple(kind) for kind, count in wanted.items() for _ in range(count)]
        if not rules.no_track and len(track) > rules.track:
            raise Illegal("invalid", f"The track holds {rules.track} Ripples, not {len(track)}.")
        someone.track = track
        if values["standing"] != someone.standing:
            someone.standing, someone.victor, someone.is_doomed = values["standing"], "", False
        ripples = counted(len(track), "Ripple")
        play.tell(f"By the referee's ruling, {someone.name} is {someone.standing}, with {ripples}.")
        if not rules.no_track and len(track) == rules.track:
            vanquish(state, someone, "", play)


def pace_fields(referee_judges: bool = True, npcs_roll_at_once: bool = True) -> list[Field]:
    return [
        Flag(
            "referee_judges",
            "The referee judges each description before its roll",
            referee_judges,
            help="Only for a character with an Imbalance. Switch it off to take the player's word.",
        ),
        Flag(
            "npcs_roll_at_once",
            "NPCs defend and roll their Ripples at once",
            npcs_roll_at_once,
            help="Play still stops for the defence of an NPC who has an Imbalance to act out.",
        ),
    ]


class SetPace(SceneMove):
    kind = "pace"
    label = "Change what play stops for"
    group = REFEREE
    is_for_table = True

    def check(self, state: State, who: str) -> None:
        """Allow it at any time. It applies from the next roll."""

    def fields(self, state: State, who: str) -> Sequence[Field]:
        return pace_fields(state.referee_judges, state.npcs_roll_at_once)

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        state.referee_judges = values["referee_judges"]
        state.npcs_roll_at_once = values["npcs_roll_at_once"]
        judge = "The referee judges" if state.referee_judges else "Players judge their own"
        npcs = "roll at once" if state.npcs_roll_at_once else "wait for the referee"
        play.tell(f"{judge} descriptions, and NPCs {npcs}.")


class CatchUp(SceneMove):
    kind = "catch_up"
    label = "Catch up with campaign time"
    help = "For a scene left open: it counts weeks of rest, and a new day for field medicine."
    group = REFEREE
    is_for_table = True

    def check(self, state: State, who: str) -> None:
        if state.phase != "free" or state.is_rolling or state.unworded:
            raise Illegal(
                "busy", "Nobody rests until the conflict, its rolls and wording are done."
            )
        if not any(each.condition.imbalances for each in state.living):
            raise Illegal("no_imbalance", "Nobody here has an Imbalance.")

    def act(self, state: State, who: str, values: Values, play: Play) -> None:
        play.tell("The scene catches up with campaign time.")
        for someone in state.living:
            for each in someone.condition.imbalances:
                name, old = quoted(each.name), each.aggravation
                each.rest(play.now.at, state.rules)
                if each.aggravation < old:
                    sums = f"aggravation from {old} to {each.aggravation}"
                    play.tell(f"Rest eases {someone.name}'s {name}.", sums, tone="good")
