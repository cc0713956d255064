"""A battle, as it is played and as `storing` keeps it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from larp.arena.rules import bogles, classic
from larp.arena.rules.boards import Board
from larp.arena.rules.cards import Card
from larp.arena.rules.hexes import Cell
from larp.arena.rules.settings import Settings
from larp.base.bidi import isolated

SIDES = (0, 1)
Phase = Literal["draft", "deploy", "chiefs", "fight", "over"]


@dataclass(frozen=True)
class Team:
    name: str
    cards: tuple[Card, ...] = ()
    runes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    """What a battle starts from. With the faces rolled, it is all that a replay needs."""

    teams: tuple[Team, Team]
    board: Board
    rules: str = "bogle"
    mode: str = "deathmatch"
    budget: int = 12
    is_draft: bool = False
    settings: Settings = field(default_factory=Settings)
    # What a draft offers. It is filled in here, so that a stored setup outlives retuned figures.
    pool: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        if self.is_draft and not self.pool:
            ready_made = classic.ready_made if self.is_classic else bogles.ready_made
            object.__setattr__(self, "pool", tuple(ready_made(self.settings)))

    @property
    def is_classic(self) -> bool:
        return self.rules == "classic"


@dataclass(slots=True)
class Fighter:
    id: int
    side: int
    card: Card
    # No other fighter in the battle has it.
    name: str
    hp: int
    # None before it is deployed, and once it is out.
    cell: Cell | None = None
    initiative: int = 0
    is_defending: bool = False
    # Those in effect.
    runes: tuple[str, ...] = ()
    is_chief: bool = False
    knockouts: int = 0

    @property
    def is_out(self) -> bool:
        return self.hp <= 0

    @property
    def place(self) -> Cell:
        """The cell of a fighter that is known to be on the board."""
        assert self.cell is not None
        return self.cell


@dataclass(slots=True)
class Turn:
    """What the active fighter has done so far."""

    moved: int = 0
    attacks: int = 0
    # Movement points.
    spent: int = 0
    fortune_used: bool = False


@dataclass(frozen=True)
class BattleResult:
    # None is a draw.
    winner: int | None
    # "knockout", "hill", "relic", "chief", "rounds" or "conceded".
    reason: str
    text: str


@dataclass(slots=True)
class Battle:
    setup: Setup
    phase: Phase = "deploy"
    # Whom play waits for.
    side: int | None = None
    fighters: list[Fighter] = field(default_factory=list)
    pool: list[Card] = field(default_factory=list)
    # Each side's unplayed runes, which are its secret.
    hands: list[list[str]] = field(default_factory=lambda: [[], []])
    # The side that won the roll-off, and the draft's turns so far, skipped ones too.
    first: int = 0
    draft_turns: int = 0
    round: int = 0
    order: list[int] = field(default_factory=list)
    position: int = 0
    turn: Turn = field(default_factory=Turn)
    scores: list[int] = field(default_factory=lambda: [0, 0])
    # Where it lies, while nobody carries it.
    relic: Cell | None = None
    carrier: int | None = None
    outcome: BattleResult | None = None

    @property
    def active(self) -> Fighter | None:
        return self.actor if self.phase == "fight" else None

    @property
    def actor(self) -> Fighter:
        """The active fighter of a battle that is known to be in its fight."""
        return self.fighters[self.order[self.position]]

    def standing(self, side: int) -> list[Fighter]:
        return [each for each in self.fighters if each.side == side and each.hp > 0]

    def points(self, side: int) -> int:
        return sum(each.card.points for each in self.standing(side))

    def side_name(self, side: int) -> str:
        return isolated(self.setup.teams[side].name)

    def copy(self) -> "Battle":
        """A copy that shares only what is frozen."""
        return replace(
            self,
            fighters=[replace(each) for each in self.fighters],
            pool=list(self.pool),
            hands=[list(hand) for hand in self.hands],
            order=list(self.order),
            turn=replace(self.turn),
            scores=list(self.scores),
        )
