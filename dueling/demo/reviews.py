"""A duel of the demo's, already reviewed for its duelists, its onlookers and staff."""

import json
from importlib import resources

from dueling.duels.models import Duel
from dueling.reviews.known_duel import KnownDuel
from dueling.reviews.services import keep_finished_review
from larp.campaign.campaigns.viewer import Viewer

VIEWPOINTS = ("", "white", "black", "white black")


def reviewed_duel(viewer: Viewer) -> Duel:
    duels = Duel.objects.filter(campaign=viewer.campaign, status="resignation")
    return duels.get(white__name="Gudrun Ninefingers", black__name="Ysolde Varrow")


def add_reviews(staff: Viewer) -> None:
    """Store the findings that `scripts/review_demo.py` wrote, so that the start needs no search."""
    stored = resources.files(__package__).joinpath("reviews.jsonl").read_text(encoding="utf-8")
    duel = reviewed_duel(staff)
    for viewpoint, line in zip(VIEWPOINTS, stored.splitlines(), strict=True):
        keep_finished_review(staff, KnownDuel(duel, viewpoint.split()), json.loads(line))
