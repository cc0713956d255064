"""Asking for a review. It is not audited, since it changes nothing in the campaign."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from dueling.reviews.known_duel import KnownDuel
from dueling.reviews.models import Review
from dueling.reviews.queries import current_review, get_subject
from dueling.table.views import Json
from dueling.thinking.threads import thinkers
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer

# How many may be unfinished: of one member's asking, and on the whole site.
MOST_EACH, MOST_IN_ALL = 2, 30


@writing()
def request_review(viewer: Viewer, **ids: UUID) -> Review:
    """Queue the review of `duel_id` or `practice_id`, unless it is ready or under way.

    One that has failed goes on from where it stopped.
    """
    known = get_subject(viewer, **ids).known
    review = current_review(known)
    if review and not review.has_failed:
        return review
    waiting = Review.objects.exclude(due_at=None).exclude(
        match=known.match, open_hands=known.viewpoint
    )
    if waiting.filter(asked_by=viewer.member).count() >= MOST_EACH:
        message = f"{MOST_EACH} reviews of yours are being worked out. Try again when one is ready."
        raise Conflict("too_many_reviews", message)
    if waiting.count() >= MOST_IN_ALL:
        message = "Too many reviews are being worked out. Try again in a few minutes."
        raise Conflict("too_many_reviews", message)
    transaction.on_commit(thinkers.wake)
    return _replace(
        viewer, known, findings=review.findings if review else [], due_at=timezone.now()
    )


@writing()
def keep_finished_review(viewer: Viewer, known: KnownDuel, findings: list[Json]) -> Review:
    """Store findings that were worked out elsewhere, as the demo's are."""
    if len(findings) != known.length:
        raise ValueError("the findings are of another duel")
    return _replace(viewer, known, findings=findings, due_at=None)


def _replace(viewer: Viewer, known: KnownDuel, **values: object) -> Review:
    values |= {"digest": known.digest, "asked_by": viewer.member, "tries": 0}
    reviews = Review.objects
    return reviews.update_or_create(values, match_id=known.match.pk, open_hands=known.viewpoint)[0]
