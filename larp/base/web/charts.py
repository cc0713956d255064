"""What charts share. Each is laid out in percentages of its box, and styled by chart.css."""

from itertools import count

_MOST_BANDS = 5


def round_step(span: float, unit: int = 1, most_bands: int = _MOST_BANDS) -> int:
    """The least of 1, 2, 5, 10, 20... units that covers `span` in so many steps."""
    steps = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most_bands))
