"""What two sides agree on, and what each brings."""

from dataclasses import dataclass

from larp.arena.limits import MOST_BUDGET
from larp.core.refusals import Invalid
from larp.tabletop.arena.boards import Board, boards
from larp.tabletop.arena.modes import MODES, RULES
from larp.tabletop.arena.settings import Settings


@dataclass(frozen=True)
class Terms:
    rules: str = "bogle"
    mode: str = "deathmatch"
    board: str = "open"
    # In points. Classic teams are counted in fighters, and ignore it.
    budget: int = 12
    is_draft: bool = False

    @property
    def has_bogles(self) -> bool:
        return self.rules == "bogle"

    def check(self, settings: Settings) -> None:
        for name, known in (("rules", RULES), ("mode", MODES), ("board", boards(settings))):
            if getattr(self, name) not in known:
                raise Invalid.field(name, f"Choose one of these: {', '.join(known)}.")
        if not 1 <= self.budget <= MOST_BUDGET:
            raise Invalid.field("budget", f"A budget is from 1 to {MOST_BUDGET} points.")

    def board_under(self, settings: Settings) -> Board:
        return boards(settings)[self.board]

    def describe(self, settings: Settings) -> str:
        size = f"{settings.classic_team} a side"
        if self.has_bogles:
            size = f"{self.budget} point{'' if self.budget == 1 else 's'}"
        parts = [f"{self.rules.capitalize()} rules", MODES[self.mode]]
        parts += [self.board_under(settings).name, f"{size}, drafted" if self.is_draft else size]
        return " · ".join(parts)


@dataclass(frozen=True)
class Lineup:
    """The ids of a `Muster`'s cards, and the keys of its runes."""

    fighters: tuple[str, ...] = ()
    runes: tuple[str, ...] = ()
