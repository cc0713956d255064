"""Fit the cost model's weights: `uv run --with scipy python -m scripts.fit_costs`."""

from dataclasses import astuple

from scipy.optimize import least_squares

from dueling import rules
from dueling.appraisal.cost import Weights, worth

# The starter movements, with the worth that about 11,700 games of an earlier engine gave them.
MEASURED = {
    "W": 2,
    "F": 2,
    "N": 5,
    "K": 6,
    "B": 7,
    "R": 10,
    "mBcpB": 2,
    "gQ": 2,
    "(4,0)mR2": 2,
    "C": 3,
    "nN": 3,
    "fFW": 4,
    "mRcpR": 4,
    "(5,0)mR2": 4,
    "FA": 5,
    "WD": 5,
    "R2": 5,
    "WA": 6,
    "ZW": 8,
    "WAD": 8,
    "mNcB": 8,
    "fRbB": 8,
    "DDF": 8,
    "NN": 10,
    "mQcK": 10,
    "BN": 16,
    "KN": 16,
    "RN": 17,
    "Q": 18,
    "(4,0)": 0.2,
}


def errors(values: list[float]) -> list[float]:
    weights = Weights(*values)
    return [worth(rules.Movement.parse(text), weights) - each for text, each in MEASURED.items()]


def main() -> None:
    bounds = astuple(Weights(0.05, 0, 0, 0, 0, 0, 1)), astuple(Weights(0.6, 2, 2, 2, 1, 9, 2))
    fit = least_squares(errors, astuple(Weights(0.3, 0.5, 1, 0.2, 0.2, 0.6, 1.2)), bounds=bounds)
    print(Weights(*(round(float(value), 3) for value in fit.x)))
    print(f"Mean error on these: {sum(map(abs, fit.fun)) / len(MEASURED):.2f}")


if __name__ == "__main__":
    main()
