"""All that knows icepool. Reach it through `counting`, which holds the lock."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from icepool import Die, MultisetEvaluator, Order, Pool, UnsupportedOrder

Transition = Callable[[Any, int, int], Hashable]


class _Walk(MultisetEvaluator[int, Any]):
    def __init__(self, start: Hashable, step: Transition) -> None:
        self._start = start
        self._step = step

    def initial_state(self, order: Order, faces: Sequence[int], /, *_: Any, **__: Any) -> Hashable:
        if order != Order.Descending:
            raise UnsupportedOrder
        return self._start

    def next_state(self, state: Hashable, order: Order, face: int, /, *counts: int) -> Hashable:
        return self._step(state, face, counts[0])


def totals(die: Mapping[int, int], dice: int) -> dict[int, int]:
    return dict((dice @ Die(die)).items())


def count(dice: Sequence[Sequence[int]], start: Hashable, step: Transition) -> dict[Any, int]:
    try:
        # An evaluator keeps all its working, so each is used once.
        ends = _Walk(start, step).evaluate(Pool([Die(faces) for faces in dice]))
        assert isinstance(ends, Die)
        return dict(ends.items())
    finally:
        Pool.clear_cache()  # type: ignore[no-untyped-call]
