from dataclasses import dataclass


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
