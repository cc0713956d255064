"""Fit the cost model to the measured worths: `uv run --with scipy python -m scripts.prices.fit`."""

from dataclasses import astuple

from scipy.optimize import least_squares

from dueling.appraisal.cost import Weights, worth
from scripts.prices import FORMULAS, UNSEEN, mean_error, measurements

SEEN = [formula for code, formula in FORMULAS.items() if code not in UNSEEN]


def errors(values: list[float]) -> list[float]:
    """Each error as a share of its measurement's margin, so that the surest count most."""
    weights, measured = Weights(*values), measurements()
    return [
        (worth(each.movement, weights) - measured[each.code].worth) / measured[each.code].margin
        for each in SEEN
    ]


def main() -> None:
    fit = least_squares(errors, astuple(Weights()), bounds=(0, 3))
    weights = Weights(*(round(float(value), 3) for value in fit.x))
    print(weights)
    for name, formulas in (("fitted", SEEN), ("held-out", list(UNSEEN.values()))):
        print(f"Mean error on the {len(formulas)} {name}: {mean_error(formulas, weights):.2f}")


if __name__ == "__main__":
    main()
