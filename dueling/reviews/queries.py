"""Who may review which duel, and with which hands open."""

from dataclasses import dataclass
from uuid import UUID

from dueling.duels.queries import get_duel, own_sides
from dueling.fair_play import require_no_real_duel
from dueling.practice.queries import get_practice
from dueling.records.exports import duelists_names, may_see_whole
from dueling.reviews.known_duel import KnownDuel
from dueling.reviews.models import Review
from dueling.table.sides import SIDES
from dueling.table.study_board import StudyBoard
from larp.base.refusals import Conflict, NotFound
from larp.campaign.campaigns.viewer import Viewer


@dataclass(frozen=True)
class Subject:
    """A finished duel or practice that a viewer may review."""

    # "duel" or "practice", as in the names of its routes.
    kind: str
    known: KnownDuel
    names: dict[str, str]
    own_sides: tuple[str, ...]


def get_subject(
    viewer: Viewer, duel_id: UUID | None = None, practice_id: UUID | None = None
) -> Subject:
    """Find a duel or a practice by its id. Refuses anyone who is in a real duel."""
    if practice_id is None:
        assert duel_id
        duel = get_duel(viewer, duel_id)
        own = own_sides(viewer, duel)
        known = KnownDuel(duel, SIDES if may_see_whole(viewer, duel) else own)
        subject = Subject("duel", known, duelists_names(duel), own)
    else:
        practice = get_practice(viewer, practice_id)
        own = (practice.side,)
        known = KnownDuel(practice, SIDES if viewer.is_staff else own)
        subject = Subject("practice", known, practice.names, own)
    require_no_real_duel(viewer.member)
    if not known.game.now.is_over:
        raise Conflict("not_finished", "A duel can be reviewed only once it has ended.")
    if not known.has_actions:
        raise Conflict("no_moves", "This duel has a result but no moves to review.")
    return subject


def current_review(known: KnownDuel) -> Review | None:
    """The viewpoint's review, unless the duel has changed since it was asked for."""
    reviews = Review.objects.filter(match=known.match, open_hands=known.viewpoint)
    return reviews.filter(digest=known.digest).first()


def study_board(subject: Subject, after: int) -> StudyBoard:
    """A board for other lines, from the position after the action of that number."""
    known = subject.known
    index = next((at for at, step in enumerate(known.steps) if step.number == after), None)
    if index is None:
        raise NotFound("position")
    (moment,) = known.moments(index, index + 1)
    return StudyBoard(
        known.setup,
        known.cards,
        moment.position,
        sides=SIDES,
        names=(subject.names["white"], subject.names["black"]),
        opening="The duel stood like this. You move for both sides.",
        earlier=moment.earlier,
    )
