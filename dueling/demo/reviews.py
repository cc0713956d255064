"""A duel of the demo's, already reviewed for its duelists, its onlookers and staff."""

import json
from importlib import resources

from dueling.duels.models import Duel
from dueling.reviews.known_duel import KnownDuel
from dueling.reviews.services import keep_finished_review
from dueling.rules.status import Status
from larp.campaign.campaigns.viewer import Viewer


def reviewed_duel() -> Duel:
    resigned = Duel.objects.filter(status=Status.RESIGNATION)
    return resigned.get(white__name="Gudrun Ninefingers", black__name="Ysolde Varrow")


def add_reviews(staff: Viewer) -> None:
    """Store what `scripts/review_demo.py` wrote, so that the demo starts with no search."""
    stored, duel = resources.files(__package__).joinpath("reviews.jsonl"), reviewed_duel()
    for review in map(json.loads, stored.read_text(encoding="utf-8").splitlines()):
        keep_finished_review(staff, KnownDuel(duel, review["open_hands"]), review["findings"])
