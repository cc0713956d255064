"""Someone in a scene."""

from dataclasses import dataclass, field

from larp.scenes.rules.mage_blade.arenas import PHYSICAL, SOCIAL, Arena
from larp.scenes.rules.mage_blade.condition import Condition
from larp.scenes.rules.mage_blade.sums import Sum
from larp.scenes.rules.mage_blade.traits import Build, Weapon


@dataclass
class Fleeting:
    """Negligible damage."""

    points: dict[str, int]
    # It goes at the end of this round, counted through the whole scene.
    until: int


@dataclass
class Edge:
    """What a Counter, or an Evade and close, does for the next attack on `foe`."""

    foe: str
    until: int
    bonus: int = 0
    bars_reaction: bool = False


@dataclass
class Stance:
    """How someone stands in one arena."""

    is_tripped: bool = False
    # Disengaged, so that only missiles reach them.
    is_clear: bool = False
    aim: int = 0
    # The weapon last used, and those dropped.
    held: str = ""
    dropped: list[str] = field(default_factory=list)


@dataclass
class Turn:
    """What lasts for one pass."""

    initiative: int = 0
    # 1 goes first, and equals are simultaneous. 0 is not in this pass.
    rank: int = 0
    arenas: list[str] = field(default_factory=list)
    began_with: int = 0
    actives: int = 0
    reactives: int = 0
    is_head_stunned: bool = False


@dataclass
class Beat:
    """What lasts for one round."""

    has_declared: bool = False
    has_reacted: bool = False
    has_parried: bool = False
    cannot_react: bool = False
    # The weapon worked on, which a Parry in the same round still interrupts.
    readied: str = ""


@dataclass
class Fighter:
    who: str
    name: str
    is_npc: bool
    build: Build
    condition: Condition
    # Those named for the next pass.
    arenas: list[str]
    stances: dict[str, Stance] = field(
        default_factory=lambda: {PHYSICAL.key: Stance(), SOCIAL.key: Stance()}
    )
    turn: Turn = field(default_factory=Turn)
    beat: Beat = field(default_factory=Beat)
    initiative_die: int = 0
    fleeting: list[Fleeting] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    # Rounds spent preparing, by weapon.
    prepared: dict[str, int] = field(default_factory=dict)
    # Standard rising harm, by track.
    tracks: dict[str, int] = field(default_factory=dict)
    last_target: str = ""
    dodges_freely: bool = False
    dodge_debt: int = 0
    is_body_stunned: bool = False
    follow_up: int = 0
    perks: int = 0
    score: int = 0
    is_unconscious: bool = False
    is_taken_out: bool = False
    # Broken in this scene, which ends their part in its social arena.
    is_silenced: bool = False
    # Why they would die, while the referee has not ruled on it.
    fate: str = ""
    has_left: bool = False

    @property
    def is_gone(self) -> bool:
        return self.has_left or self.is_taken_out or self.condition.is_dead

    @property
    def is_awake(self) -> bool:
        return not (self.is_gone or self.is_unconscious or self.fate)

    def current(self, attribute: str) -> int:
        fleeting = sum(each.points.get(attribute, 0) for each in self.fleeting)
        return max(0, self.build.attributes[attribute] - self.condition.lost(attribute) - fleeting)

    def base(self, attribute: str, skill: str = "") -> Sum:
        target = Sum.of(attribute.title(), self.current(attribute))
        return target.add(skill, self.build.skill(skill))

    def zeros(self, arena: Arena) -> int:
        return sum(self.current(each) == 0 for each in arena.attributes)

    def is_felled(self, arena: Arena) -> bool:
        """Whether no more than Parry, Dodge and Move remain to them there."""
        if not self.is_awake or self.zeros(PHYSICAL):
            return True
        return arena is SOCIAL and (self.is_silenced or self.zeros(SOCIAL) > 0)

    def can_defend(self, arena: Arena) -> bool:
        return self.is_awake and not (arena is SOCIAL and self.is_silenced)

    def can_be_attacked(self, arena: Arena) -> bool:
        """Whether an attack can reach them: blows reach the helpless, but words do not."""
        return self.can_defend(arena) if arena is SOCIAL else not self.is_gone

    def is_prone(self, arena: Arena) -> bool:
        return self.stances[arena.key].is_tripped or (arena is PHYSICAL and self.zeros(arena) > 0)

    def track(self, name: str) -> int:
        return self.tracks.get(name, 0) + self.condition.track(name)

    def weapon(self, name: str) -> Weapon:
        return next(each for each in self.build.weapons if each.name == name)

    def has_dropped(self, weapon: Weapon) -> bool:
        return weapon.name in self.stances[weapon.arena].dropped

    def weapons(self, arena: Arena, *, missiles: bool | None = None) -> list[Weapon]:
        """The weapons to hand: the one last used, and then the best first."""
        held = self.stances[arena.key].held
        found = [
            each
            for each in self.build.weapons
            if each.arena == arena.key
            and missiles in (None, each.is_missile)
            and not self.has_dropped(each)
        ]
        return sorted(found, key=lambda w: (w.name != held, w.is_innate, w.is_missile, -w.rating))

    def rounds_to_prepare(self, weapon: Weapon) -> int:
        return weapon.rounds - self.prepared.get(weapon.name, 0)

    def lose_aim(self) -> None:
        for stance in self.stances.values():
            stance.aim = 0
