"""The ladder and a duelist's page.

The rating chart is in percentages of its box, so that its text stays one size on any screen.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dueling.ladder import queries
from dueling.ladder.ratings import SETTLED_AFTER, STARTING_RATING
from dueling.rules import words
from larp.base.web.charts import round_step
from larp.base.web.fragments import draw_fragment
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import plays
from larp.campaign.web.pages import campaign_page, paged

_MOST_DOTS = 30

_SCALE = {"starting_rating": STARTING_RATING, "settled_after": SETTLED_AFTER}


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    rating: int
    # How many ranked duels it rests on.
    played: int

    @property
    def is_provisional(self) -> bool:
        return self.played < SETTLED_AFTER


@dataclass(frozen=True)
class Chart:
    points: list[Point]
    # Each line's rating and height.
    gridlines: list[tuple[int, float]]
    summary: str

    @property
    def line(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)

    @property
    def dots(self) -> list[Point]:
        return self.points if len(self.points) <= _MOST_DOTS else self.points[-1:]

    @property
    def ticks(self) -> list[Point]:
        played = len(self.points) - 1
        return self.points[:: round_step(played, unit=1)]


def rating_chart(after_each_duel: Sequence[int]) -> Chart | None:
    if not after_each_duel:
        return None
    ratings, played = [STARTING_RATING, *after_each_duel], len(after_each_duel)
    lowest, highest = min(ratings), max(ratings)
    step = round_step(highest - lowest, unit=10)
    bottom, top = floor((lowest - 1) / step) * step, ceil((highest + 1) / step) * step

    def height(rating: int) -> float:
        return round(100 * (top - rating) / (top - bottom), 2)

    return Chart(
        [Point(round(100 * n / played, 2), height(r), r, n) for n, r in enumerate(ratings)],
        [(rating, height(rating)) for rating in range(bottom, top + 1, step)],
        f"From {STARTING_RATING} to {ratings[-1]} in {words.count(played, 'ranked duel')}. "
        f"Highest {highest}, lowest {lowest}.",
    )


@campaign_page(Role.PLAYER)
def ladder(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rungs = queries.ladder(viewer.campaign)
    rows = [
        draw_fragment(
            "ladder/rung.html",
            slug=viewer.campaign.slug,
            rank=rung.rank,
            character_id=rung.character.uuid,
            name=str(rung.character),
            is_own=plays(viewer, rung.character),
            skill=rung.skill,
        )
        for rung in rungs
    ]
    return render(request, "ladder/ladder.html", {"rungs": rungs, "rows": rows} | _SCALE)


@campaign_page(Role.PLAYER)
def duelist(request: HttpRequest, viewer: Viewer, character_id: UUID) -> HttpResponse:
    character = queries.get_duelist(viewer, character_id)
    career, page = queries.career(character), paged(request, queries.duels_of(character))
    context = {
        "character": character,
        "career": career,
        "tallies": {"Ranked": career.ranked, "Friendly": career.friendly},
        "chart": rating_chart([step.rating for step in career.steps.values()]),
        "page": page,
        "bouts": [career.bout(duel) for duel in page],
    }
    return render(request, "ladder/duelist.html", context | _SCALE)
