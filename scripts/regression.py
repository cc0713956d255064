"""Logistic regression with numpy, for the scripts that fit something to games."""

from typing import Any

import numpy as np


def expected(logits: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def regress(features: Any, targets: Any, prior: Any, ridge: float) -> Any:
    """The weights that best predict the targets, drawn toward `prior`, by Newton's method."""
    weights = prior.copy()
    for _ in range(12):
        guess = expected(features @ weights)
        slope = features.T @ (targets - guess) / len(targets) - ridge * (weights - prior)
        curve = (features.T * (guess * (1 - guess))) @ features / len(targets)
        weights += np.linalg.solve(curve + ridge * np.eye(len(prior)), slope)
    return weights
