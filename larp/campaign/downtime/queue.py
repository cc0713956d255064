"""The staff queue under a filter, and a BGA's place in it."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from larp.base.search import filter_by_search
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.downtime.access import answerable_bgas
from larp.campaign.downtime.models import Bga
from larp.campaign.people.staff import staff_of

ME, NOBODY = "me", "nobody"
HELD = Q(state=Bga.State.SENT, verdict=Bga.Verdict.ACCEPTED) & ~Q(held_because="")
_STAGES = {"": Q(), "waiting": Q(verdict=""), "answered": ~Q(verdict="")}


@dataclass(frozen=True)
class QueueFilter:
    # ME, NOBODY or a member's id.
    assigned: str = ""
    kind: str = ""
    stage: str = ""
    name: str = ""

    def bgas(self, viewer: Viewer, state: str = Bga.State.SENT) -> QuerySet[Bga]:
        """Those that the viewer may answer, in the order in which they were sent."""
        bgas = answerable_bgas(viewer).filter(_STAGES[self.stage], state=state)
        if self.assigned == ME:
            bgas = bgas.filter(assigned_to=viewer.member)
        elif self.assigned == NOBODY:
            # What someone held when they left the staff is nobody's work now.
            bgas = bgas.exclude(assigned_to__in=staff_of(viewer))
        elif self.assigned:
            bgas = bgas.filter(assigned_to__uuid=self.assigned)
        if self.kind:
            bgas = bgas.filter(kind=self.kind)
        found = filter_by_search(bgas, self.name, "character__name", "character__player__name")
        return found.order_by("sent_at", "id")


@dataclass(frozen=True)
class Place:
    # None if the BGA is not itself within the filter.
    number: int | None
    count: int
    waiting: int
    previous: UUID | None
    next: UUID | None
    # Where to go after saving: the next with no verdict, going round, or the next "answered".
    onward: UUID | None


def place_in_queue(viewer: Viewer, bga: Bga, chosen: QueueFilter) -> Place:
    rows = list(chosen.bgas(viewer).values_list("sent_at", "id", "uuid", "verdict"))
    before = [uuid for sent_at, pk, uuid, _ in rows if (sent_at, pk) < (bga.sent_at, bga.pk)]
    after = [uuid for _, pk, uuid, _ in rows[len(before) :] if pk != bga.pk]
    waiting = {uuid for _, _, uuid, verdict in rows if not verdict}
    onward = after if chosen.stage == "answered" else [x for x in after + before if x in waiting]
    return Place(
        number=len(before) + 1 if len(before) + len(after) < len(rows) else None,
        count=len(rows),
        waiting=len(waiting),
        previous=before[-1] if before else None,
        next=after[0] if after else None,
        onward=onward[0] if onward else None,
    )
