"""What two sides agree on, and what each brings."""

from dataclasses import dataclass, replace

from larp.arena.rules.boards import Board, boards
from larp.arena.rules.modes import MODES, RULES
from larp.arena.rules.settings import MOST_BUDGET, Settings
from larp.base.refusals import Invalid
from larp.base.words import counted


@dataclass(frozen=True)
class Terms:
    rules: str = "bogle"
    mode: str = "deathmatch"
    board: str = "open"
    # In points, or None for the campaign's usual one. Classic teams ignore it.
    budget: int | None = None
    is_draft: bool = False

    @property
    def has_bogles(self) -> bool:
        return self.rules == "bogle"

    def check(self, settings: Settings) -> None:
        for name, known in (("rules", RULES), ("mode", MODES), ("board", boards(settings))):
            if getattr(self, name) not in known:
                raise Invalid.field(name, f"Choose one of these: {', '.join(known)}.")
        if not 1 <= self.budget_under(settings) <= MOST_BUDGET:
            raise Invalid.field("budget", f"A budget is from 1 to {MOST_BUDGET} points.")

    def board_under(self, settings: Settings) -> Board:
        return boards(settings)[self.board]

    def budget_under(self, settings: Settings) -> int:
        return settings.budget if self.budget is None else self.budget

    def team_limit(self, settings: Settings) -> int:
        """The size of a team, in points of Bogles or in Classic fighters."""
        return self.budget_under(settings) if self.has_bogles else settings.classic_team

    def settled(self, settings: Settings) -> "Terms":
        """The terms with their budget filled in, so that a new usual one cannot change them."""
        return replace(self, budget=self.budget_under(settings))

    def describe(self, settings: Settings) -> str:
        size = f"{settings.classic_team} a side"
        if self.has_bogles:
            size = counted(self.budget_under(settings), "point")
        parts = [f"{self.rules.capitalize()} rules", MODES[self.mode]]
        parts += [self.board_under(settings).name, f"{size}, drafted" if self.is_draft else size]
        return " · ".join(parts)


@dataclass(frozen=True)
class Lineup:
    """The ids of a `Muster`'s cards, and the keys of its runes."""

    fighters: tuple[str, ...] = ()
    runes: tuple[str, ...] = ()
