"""House numbers, at their defaults. `house` asks for them and checks them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

T = TypeVar("T", bound=Any)

MOST_BUDGET = 60


@dataclass(frozen=True)
class Settings:
    board_radius: int = 5
    home_rows: int = 2
    round_limit: int = 20
    roll_ups: int = 2
    least_damage: int = 1
    hill_radius: int = 1
    hill_target: int = 5
    carrier_move: int = 2

    budget: int = 12
    defend_dice: int = 1
    level_2: int = 10
    level_3: int = 30

    runes_brought: int = 3
    runes_a_turn: int = 3
    edge_dice: int = 1
    ward_dice: int = 1
    might_dice: int = 1
    haste_cells: int = 2
    reach_cells: int = 1
    stone_stops: int = 2
    mend_dice: int = 2
    fury_attacks: int = 1

    battle_experience: int = 1
    knockout_experience: int = 1
    win_experience: int = 1
    starting_coins: int = 100
    battle_coins: int = 10
    win_coins: int = 20
    earning_round: int = 3

    classic_team: int = 3
    step_cost: int = 2
    least_attack_cost: int = 3
    hp_per_con: int = 2
    plain_score: int = 10
    score_per_bonus: int = 3
    most_shift: int = 2
    experience_per_raise: int = 10
    most_score: int = 18

    # Changes to the tables of types, gear, races and classes, by `figure_name`.
    figures: dict[str, int] = field(default_factory=dict, hash=False)

    def tuned(self, row: T, key: str, columns: Iterable[str], level: int | None = None) -> T:
        """A table's row, with this campaign's changes."""
        names = {column: figure_name(key, column, level) for column in columns}
        changes: Mapping[str, int] = {
            column: self.figures[name] for column, name in names.items() if name in self.figures
        }
        return replace(row, **changes) if changes else row


def figure_name(key: str, column: str, level: int | None = None) -> str:
    """The name of a figure's setting, such as `thump_hp_1` or `axe_coins`."""
    return f"{key}_{column}" if level is None else f"{key}_{column}_{level}"
