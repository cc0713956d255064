"""A scene's state. Wherever a `who` is TABLE, it stands for the doom pool or the referee."""

from dataclasses import dataclass, field

from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import TABLE
from larp.scenes.rules.cortex.condition import Condition
from larp.scenes.rules.cortex.settings import Rules
from larp.scenes.rules.cortex.steps import GONE, PAST
from larp.scenes.rules.cortex.traits import Rated, Traits

QUARRY = "quarry"
PURSUERS = "pursuers"


@dataclass
class Complication:
    id: int
    name: str
    sides: int
    # Who keeps the hold, if it is a grapple.
    holder: str = ""


@dataclass
class Asset:
    id: int
    name: str
    sides: int
    is_support: bool = False
    is_kept: bool = False


@dataclass
class Trigger:
    """One way that a Limit can take hold. Sets, Limits and powers are counted from 0."""

    power_set: int
    limit: int
    # None for the whole set.
    power: int | None = None


@dataclass
class Hindrance:
    """A Limit that has taken hold. A Backfire shares its id with its complication."""

    id: int
    kind: str
    label: str
    trigger: Trigger


@dataclass
class Actor:
    who: str
    name: str
    is_npc: bool
    traits: Traits
    condition: Condition
    complications: list[Complication] = field(default_factory=list)
    assets: list[Asset] = field(default_factory=list)
    hindrances: list[Hindrance] = field(default_factory=list)
    # Referee's 1s that they activated, each for a larger push or stunt.
    openings: int = 0
    has_acted: bool = False
    # The last round in which a turn of theirs began.
    last_turn: int = 0
    may_story_act: bool = False
    has_left: bool = False

    @property
    def is_out(self) -> bool:
        return self.condition.is_out or any(each.sides == PAST for each in self.complications)

    def can_use(self, power_set: int, power: int | None = None) -> bool:
        """Whether that power, or with None the set itself, is free of Limits."""
        return not any(
            each.kind != "exposure"
            and each.trigger.power_set == power_set
            and each.trigger.power in (None, power)
            for each in self.hindrances
        )


@dataclass
class Rolled:
    sides: int
    face: int
    label: str


@dataclass
class Throw:
    who: str
    dice: list[Rolled]
    # Steps that SFX add to the effect.
    effect_steps: int = 0
    is_locked: bool = False
    total: int = 0
    # One for each target of an action, and one for a reaction.
    effects: list[int] = field(default_factory=list)


@dataclass
class Aim:
    """What an effect die is to become."""

    kind: str
    # A type of stress, the name of a complication or asset, or the key of an ailment.
    detail: str = ""
    # Who gets the asset.
    receiver: str = ""


@dataclass
class Clash:
    """An action, from its roll until its last effect has landed."""

    aim: Aim
    action: Throw
    targets: list[str]
    # Targets whose reaction is not yet settled.
    waiting: list[str]
    # Reactions that are rolled and not yet locked.
    reactions: dict[str, Throw] = field(default_factory=dict)
    # Targets with an Exposure to attacks of this nature.
    exposed: list[str] = field(default_factory=list)
    # The reaction's effect die, for each target that was beaten.
    beaten: dict[str, int] = field(default_factory=dict)
    # Further effect dice that were paid for, and are still to be placed.
    spare: list[int] = field(default_factory=list)


@dataclass
class Counter:
    """A winning reaction's effect, which can be bought until the next action."""

    against: str
    kept: int
    effect: int


@dataclass
class Obstacle:
    id: int
    name: str
    sides: int
    last_round: int
    consequence: str


@dataclass
class Chase:
    mode: str
    sides: dict[str, list[str]]
    # The chase die of Track and Live die.
    die: int = GONE
    # The complication on each side, or each side's asset.
    dice: dict[str, int] = field(default_factory=dict)
    # In a Contest: the side that is to roll, and the total to beat.
    rolling: str = QUARRY
    mark: int = 0

    def side_of(self, who: str) -> str:
        return next((side for side, members in self.sides.items() if who in members), "")

    def separates(self, one: str, another: str) -> bool:
        return {self.side_of(one), self.side_of(another)} == {QUARRY, PURSUERS}


def other_side(side: str) -> str:
    return PURSUERS if side == QUARRY else QUARRY


@dataclass
class Pressure:
    """The referee wants a player's Limit triggered, and the player has first chance."""

    who: str
    trigger: Trigger
    is_declined: bool = False


@dataclass
class State:
    rules: Rules
    doom: list[int]
    distinctions: list[Rated]
    actors: list[Actor] = field(default_factory=list)
    round: int = 1
    has_begun: bool = False
    # Whose turn it is. While it is nobody's, `chooser` says who goes next.
    turn: str = ""
    chooser: str = TABLE
    clash: Clash | None = None
    # Opportunities that nobody has taken yet, by who rolled them.
    ones: dict[str, int] = field(default_factory=dict)
    counters: dict[str, Counter] = field(default_factory=dict)
    pressure: Pressure | None = None
    obstacles: list[Obstacle] = field(default_factory=list)
    chase: Chase | None = None
    last_id: int = 0
    is_over: bool = False

    @property
    def present(self) -> list[Actor]:
        return [actor for actor in self.actors if not actor.has_left]

    @property
    def able(self) -> list[Actor]:
        return [actor for actor in self.present if not actor.is_out]

    @property
    def contest(self) -> Chase | None:
        return self.chase if self.chase and self.chase.mode == "contest" else None

    def actor(self, who: str) -> Actor:
        for actor in self.actors:
            if actor.who == who:
                return actor
        raise Illegal("not_in_scene", "They are not in this scene.")

    def name(self, who: str) -> str:
        return "The doom pool" if who == TABLE else self.actor(who).name

    def is_referees(self, who: str) -> bool:
        """Whether they pay with doom dice, and not with plot points."""
        return who == TABLE or self.actor(who).is_npc

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id
