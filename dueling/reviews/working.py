"""Working reviews out, a short step at a time. They take turns, and each step is stored."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from dueling.reviews.known_duel import KnownDuel
from dueling.reviews.models import Review, review_topic
from dueling.reviews.questions import Json, ReviewStep
from dueling.thinking.jobs import Job, due
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import publish

# A claim only saves work: if it lapses while its process thinks, the second answer is dropped.
CLAIM = timedelta(seconds=10)
# A step that the engine fails on comes again as its claim lapses, but only so often.
MOST_TRIES = 3
_MOST_IN_A_STEP = 6


def claim() -> Job | None:
    """The next step of the review that has waited longest. With none due, it writes nothing."""
    while _due().exists():
        with writing():
            review = _due().select_related("match").first()
            if review is None:
                return None
            if review.tries >= MOST_TRIES:
                _give_up(review)
                continue
            review.due_at, review.tries = timezone.now() + CLAIM, review.tries + 1
            review.save(update_fields=["due_at", "tries"])
        known = KnownDuel(review.match, review.open_hands.split())
        if known.game.now.is_over and known.digest == review.digest:
            return Job(next_step(known, review.findings), partial(_store, review, known.length))
        _drop(review)
    return None


def next_step(known: KnownDuel, findings: list[Json]) -> ReviewStep:
    stop = known.length - len(findings)
    moments = known.moments(max(0, stop - _MOST_IN_A_STEP), stop)
    if findings:
        return ReviewStep(known.setup, known.length, moments, findings[-1]["white_chances"])
    # Nothing is known of what followed the last, even where the duel went on.
    moments[-1] = replace(moments[-1], action=None)
    return ReviewStep(known.setup, known.length, moments, 0.5)


@writing()
def _store(claimed: Review, length: int, findings: list[Json]) -> None:
    """A step that was only slow is welcome even after its review has been given up."""
    review = _as_claimed(claimed).first()
    if review is None or len(review.findings) != len(claimed.findings):
        return
    review.findings += findings
    review.due_at = None if len(review.findings) == length else timezone.now()
    review.tries = 0
    review.save(update_fields=["findings", "due_at", "tries"])
    publish(claimed.match.campaign_id, review_topic(claimed.match.uuid))


def _give_up(review: Review) -> None:
    review.due_at = None
    review.save(update_fields=["due_at"])
    publish(review.match.campaign_id, review_topic(review.match.uuid))


@writing()
def _drop(claimed: Review) -> None:
    """Forget the unfinished review of a duel that has been reopened."""
    _as_claimed(claimed).exclude(due_at=None).delete()
    publish(claimed.match.campaign_id, review_topic(claimed.match.uuid))


def _as_claimed(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, digest=review.digest)


def _due() -> QuerySet[Review]:
    return due(Review.objects.all(), CLAIM)
