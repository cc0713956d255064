"""The graph of who stood better, and the same in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from dueling.table.views import Json


@dataclass(frozen=True)
class Graph:
    """Places are percentages from the left and the top. White's share rises from the bottom."""

    outline: str
    # A mistake, and where it is drawn.
    dots: list[tuple[Json, str, str]]
    # The first position of each stretch in which the verdict stayed the same.
    turns: list[Json]


def draw_graph(positions: Sequence[Json], mistakes: Sequence[Json]) -> Graph:
    width = 100 / (len(positions) - 1)
    places = {
        each["number"]: (f"{index * width:.2f}", f"{100 - 100 * each['white_chances']:.1f}")
        for index, each in enumerate(positions)
    }
    return Graph(
        outline=" ".join(["0,100", *map(",".join, places.values()), "100,100"]),
        dots=[(each, *places[each["number"]]) for each in mistakes],
        turns=[next(stretch) for _, stretch in groupby(positions, lambda each: each["text"])],
    )
