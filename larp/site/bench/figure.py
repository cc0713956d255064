from dataclasses import dataclass

from rich.table import Table


@dataclass(frozen=True)
class Figure:
    """One measurement, and the most that it may be."""

    name: str
    value: float
    unit: str
    target: float | None = None

    @property
    def is_met(self) -> bool:
        return self.target is None or self.value <= self.target


class Unmeasurable(Exception):
    """This computer lacks what a benchmark needs. The message says what."""


def figure_table(title: str, figures: list[Figure]) -> Table:
    table = Table("Figure", "Measured", "At most", "", title=title)
    for figure in figures:
        has_target = figure.target is not None
        table.add_row(
            figure.name,
            f"{figure.value:{',.0f' if figure.value >= 100 else '.3g'}} {figure.unit}",
            f"{figure.target:g}" if has_target else "",
            ("met" if figure.is_met else "MISSED") if has_target else "",
        )
    return table
