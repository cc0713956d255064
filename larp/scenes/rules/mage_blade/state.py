"""A scene, as it is stored after every action."""

from dataclasses import dataclass, field

from larp.scenes.rules.mage_blade.fighter import Fighter
from larp.scenes.rules.mage_blade.house import House
from larp.scenes.rules.mage_blade.sums import Sum


@dataclass
class Check:
    """What a task's roll is made on."""

    attribute: str
    skill: str = ""
    modifier: int = 0


@dataclass
class Entrant:
    who: str
    total: int = 0
    rolls: int = 0
    is_out: bool = False


@dataclass
class Task:
    name: str
    # "simple", "extended", "race" or "complex".
    form: str
    # One for each roll of a complex task, and otherwise just one.
    checks: list[Check]
    # Only a race has several.
    entrants: list[Entrant]
    goal: int = 0
    # An extended task that a conflict has overtaken: it is not rolled between passes.
    takes_actives: bool = False

    def entrant(self, who: str) -> Entrant:
        return next(each for each in self.entrants if each.who == who)

    @property
    def running(self) -> list[Entrant]:
        return [each for each in self.entrants if not each.is_out]


@dataclass
class Reaction:
    # "parry", "dodge", "counter" or "evade".
    kind: str
    weapon: str = ""
    modifier: int = 0
    is_ill_equipped: bool = False
    pays_later: bool = False
    # Declared while a Dodge cost nothing, which a later Active does not take back.
    is_waived: bool = False
    is_concentrated: bool = False
    # What it cost, which comes back if the attack never does.
    actives: int = 0
    reactives: int = 0

    @property
    def is_parry(self) -> bool:
        return self.kind in ("parry", "counter")


@dataclass
class Blow:
    target: str
    is_concentrated: bool = False
    is_answered: bool = False
    reaction: Reaction | None = None


@dataclass
class Declaration:
    """An Active that has been declared and has not yet resolved."""

    who: str
    # "attack", "skill", "extended", "move", "disengage", "prepare" or "aim".
    kind: str
    arena: str
    weapon: str = ""
    blows: list[Blow] = field(default_factory=list)
    modifier: int = 0
    extra_damage: int = 0
    check: Check | None = None
    text: str = ""
    closes_with: str = ""
    uses_follow_up: bool = False


@dataclass
class Hit:
    """A blow that has landed, or will unless a fall-back Dodge saves its target."""

    # Empty for harm that the referee deals.
    attacker: str
    target: str
    arena: str
    level: str
    damage: Sum
    # "fall_back", "spend" or "spread".
    stage: str
    margin: int = 0
    net: int = 0
    location: str = ""
    bought: dict[str, int] = field(default_factory=dict)


@dataclass
class Save:
    who: str
    # "conscious", "trip", "disarm" or "track".
    kind: str
    arena: str


@dataclass
class Stakes:
    # "damage", "score", "standard" or "persistent". The last two are rising harm.
    kind: str = "damage"
    track: str = ""
    # What resists rising harm. Empty is the arena's Endurance, and its Vigor.
    attribute: str = ""
    skill: str = ""

    @property
    def is_rising(self) -> bool:
        return self.kind in ("standard", "persistent")


@dataclass
class State:
    house: House
    # Those that a newcomer starts with.
    arenas: list[str]
    stakes: Stakes
    spreads_for_npcs: bool
    fighters: list[Fighter] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    pass_number: int = 0
    # Within the pass, and 0 between passes.
    round: int = 0
    # Rounds begun in the whole scene.
    clock: int = 0
    # The most Actives that anyone began the pass with.
    most_rounds: int = 0
    is_resolving: bool = False
    actions: list[Declaration] = field(default_factory=list)
    hits: list[Hit] = field(default_factory=list)
    saves: list[Save] = field(default_factory=list)
    winner: str = ""

    def __getitem__(self, who: str) -> Fighter:
        return next(each for each in self.fighters if each.who == who)

    @property
    def present(self) -> list[Fighter]:
        """Those in the scene, in the order of play."""
        here = [each for each in self.fighters if not each.has_left]
        return sorted(here, key=lambda each: (not each.turn.rank, each.turn.rank))

    def task_of(self, who: str) -> Task | None:
        return next((t for t in self.tasks if any(each.who == who for each in t.running)), None)
