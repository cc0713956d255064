"""What lasts from scene to scene: Imbalances, how they ended, and experience."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal

from larp.base.tabletop.moves import Moment
from larp.scenes.rules.ripples.kinds import RANK_MEANINGS, RANKS, READY_WORDING, rank_of
from larp.scenes.rules.ripples.rules import Rules


@dataclass(frozen=True)
class Wording:
    """An Imbalance's name and way of acting. A blank stands for its rank's ready one."""

    # The rank that it was written for.
    rank: int
    faculty: str
    name: str = ""
    acting_out: str = ""

    def name_at(self, rank: int) -> str:
        return self.name or READY_WORDING[self.faculty][rank - 1][0]

    def acting_out_at(self, rank: int) -> str:
        return self.acting_out or READY_WORDING[self.faculty][rank - 1][1]


@dataclass
class Draft:
    """Wording that a scene is waiting for."""

    # Why it is asked for again.
    note: str = ""
    # What has been proposed to the referee.
    wording: Wording | None = None
    cause: str = ""
    payoff: str = ""


@dataclass
class Imbalance:
    number: int
    kind: str
    aggravation: int
    worst_rank: int
    # When the present week of rest began.
    resting_since: datetime
    cause: str = ""
    payoff: str = ""
    wording: Wording | None = None
    # A faculty whose wording the player turned down.
    declined: str = ""
    # Whether rest has done all that it can.
    is_rested: bool = False
    # The scene of each beat.
    beats: list[str] = field(default_factory=list)
    # The game day of each recent try at field medicine.
    treated_on: list[str] = field(default_factory=list)
    # These two mean something only within a scene.
    attacker: str = ""
    draft: Draft | None = None

    @property
    def rank(self) -> int:
        return rank_of(self.aggravation)

    @property
    def name(self) -> str:
        return self.wording.name_at(self.rank) if self.wording else f"{self.kind.title()} Imbalance"

    @property
    def severity(self) -> str:
        return f"{RANKS[self.rank]} {self.kind}, aggravation {self.aggravation}"

    @property
    def acting_out(self) -> str:
        if self.wording:
            return self.wording.acting_out_at(self.rank)
        return RANK_MEANINGS[self.rank]

    @property
    def needs_wording(self) -> bool:
        if self.wording is None:
            return True
        is_own = bool(self.wording.name or self.wording.acting_out)
        return is_own and self.wording.rank != self.rank

    def penalty(self, rules: Rules) -> int:
        return self.rank * rules.penalty_per_rank

    def beats_needed(self, rules: Rules) -> int:
        return self.rank * rules.beats_per_rank

    def is_ripe(self, rules: Rules) -> bool:
        """Whether its payoff scene may be called."""
        return self.is_rested or len(self.beats) >= self.beats_needed(rules)

    def set_aggravation(self, aggravation: int) -> None:
        if aggravation > self.aggravation:
            self.is_rested = False
        self.aggravation = aggravation
        self.worst_rank = max(self.worst_rank, self.rank)

    def rest(self, until: datetime, rules: Rules) -> None:
        week = timedelta(days=rules.rest_days)
        weeks = (until - self.resting_since) // week
        if weeks > 0:
            self.resting_since += weeks * week
            floor = min(rules.rest_floor, self.aggravation)
            self.aggravation = max(floor, self.aggravation - weeks * rules.rest_relief)
            self.is_rested = self.aggravation <= rules.rest_floor


Means = Literal["payoff scene", "field medicine", "self-recovery"]


@dataclass
class Ending:
    """An Imbalance that has closed, and the scene that closed it."""

    number: int
    name: str
    worst_rank: int
    means: Means
    # The scene's title, and what happened in it.
    scene: str
    story: str
    at: datetime
    # None until the referee has ruled on it.
    experience: int | None = None


@dataclass
class Condition:
    imbalances: list[Imbalance] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    # Earned and not yet spent.
    experience: int = 0
    is_dead: bool = False
    # The scene of their last try at self-recovery.
    recovered_in: str | None = None
    # Numbers are never used again, so a form left open cannot reach another Imbalance.
    last_number: int = 0

    def numbered(self, number: str) -> Imbalance:
        return next(each for each in self.imbalances if str(each.number) == number)

    def is_helpless(self, rules: Rules) -> bool:
        return any(each.rank >= rules.vanquishing_rank for each in self.imbalances)

    def worsened_by(self, kind: str, rules: Rules) -> Imbalance | None:
        """The one that a new result of this kind would worsen."""
        held = [each for each in self.imbalances if each.kind == kind]
        if rules.piling_conditions or not held:
            return None
        return max(held, key=lambda each: each.aggravation)

    def add(self, kind: str, aggravation: int, now: Moment) -> Imbalance:
        self.last_number += 1
        added = Imbalance(self.last_number, kind, aggravation, rank_of(aggravation), now.at)
        self.imbalances.append(added)
        return added

    def end(self, ended: Imbalance, means: Means, scene: str, story: str, now: Moment) -> None:
        self.imbalances.remove(ended)
        self.endings.append(
            Ending(ended.number, ended.name, ended.worst_rank, means, scene, story, now.at)
        )

    def rest(self, until: datetime, rules: Rules) -> None:
        for each in self.imbalances:
            each.rest(until, rules)

    def unrest(self, truly: "Condition", falsely: "Condition", rules: Rules) -> None:
        """Take back the weeks of rest that `falsely` had and `truly` had not."""
        held = {each.number: each for each in self.imbalances}
        for true, false in zip(truly.imbalances, falsely.imbalances, strict=True):
            if each := held.get(true.number):
                raised = each.aggravation + true.aggravation - false.aggravation
                each.is_rested &= true.is_rested
                each.set_aggravation(max(each.aggravation, min(raised, rules.most_aggravation)))
                each.resting_since = min(each.resting_since, true.resting_since)

    def between_scenes(self) -> "Condition":
        imbalances = [replace(each, attacker="", draft=None) for each in self.imbalances]
        return replace(self, imbalances=imbalances)


def aggravation_after(result: int, held: Imbalance | None, rules: Rules) -> int:
    """Where a new result leaves the Imbalance of its kind. 0 is no Imbalance."""
    old = held.aggravation if held else 0
    if not rank_of(result):
        return old
    new = max(result, old + rules.worsening) if held else result
    return max(old, min(new, rules.most_aggravation))
