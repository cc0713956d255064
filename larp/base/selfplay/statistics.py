"""Estimates from games, each with its 95% interval."""

import math
import random
from collections.abc import Sequence

Estimate = dict[str, float]
# By how many bones a side was ahead, and what it scored.
Sample = tuple[float, float]
_Z = 1.96
_RESAMPLES = 400


def _estimate(value: float, low: float, high: float) -> Estimate:
    return {"value": round(value, 3), "low": round(low, 3), "high": round(high, 3)}


def mean_score(scores: Sequence[float]) -> Estimate:
    """The mean score with Wilson's interval, which draws make a little wider than it need be."""
    games, mean = len(scores), sum(scores) / len(scores)
    centre = (mean + _Z**2 / (2 * games)) / (1 + _Z**2 / games)
    half = _Z * math.sqrt(mean * (1 - mean) / games + (_Z / (2 * games)) ** 2) / (1 + _Z**2 / games)
    return _estimate(mean, max(0, centre - half), min(1, centre + half))


def even_point(samples: Sequence[Sample], luck: random.Random) -> Estimate | None:
    """The lead at which a side scores a half, with a bootstrap interval. None if it has none."""
    value = _fit_even_point(samples)
    fits = [_fit_even_point(luck.choices(samples, k=len(samples))) for _ in range(_RESAMPLES)]
    points, tail = sorted(fit for fit in fits if fit is not None), _RESAMPLES // 40
    # A resample in which bones did not help could lie in either tail.
    tail -= _RESAMPLES - len(points)
    if value is None or tail < 0:
        return None
    return _estimate(value, points[tail], points[-1 - tail])


def _fit_even_point(samples: Sequence[Sample]) -> float | None:
    """Logistic regression by Newton's method. A slight ridge keeps a clean split finite."""
    middle = sum(lead for lead, _ in samples) / len(samples)
    level = slope = 0.0
    for _ in range(25):
        g0, g1, h00, h01, h11 = -0.01 * level, -slope, 0.01, 0.0, 1.0
        for lead, score in samples:
            x = lead - middle
            expected = 0.5 + 0.5 * math.tanh((level + slope * x) / 2)
            weight = expected * (1 - expected)
            g0, g1 = g0 + score - expected, g1 + (score - expected) * x
            h00, h01, h11 = h00 + weight, h01 + weight * x, h11 + weight * x * x
        determinant = h00 * h11 - h01 * h01
        steps = (g0 * h11 - g1 * h01) / determinant, (g1 * h00 - g0 * h01) / determinant
        level, slope = level + steps[0], slope + steps[1]
        if max(map(abs, steps)) < 1e-4:
            break
    return middle - level / slope if slope > 0.01 else None
