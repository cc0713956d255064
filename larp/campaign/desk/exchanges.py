"""What must cross the desk: the papers that a person should hold, against those that they do."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from django.db.models import Q, TextChoices

from larp.campaign.campaigns.models import Event, Member
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import rivals_of, visible_characters
from larp.campaign.desk.models import Handover
from larp.campaign.paper.papers import CARD, Paper, Paperwork


class Action(TextChoices):
    HAND_OVER = "hand_over", "Hand over"
    SWAP = "swap", "Swap"
    TAKE_BACK = "take_back", "Take back"


@dataclass(frozen=True)
class Exchange:
    action: Action
    character: Character
    # As they will hold it afterwards: with no fingerprint, if it is taken back.
    paper: Paper
    needs_printing: bool = False

    @property
    def id(self) -> str:
        """Names this version of the paper, so that a stale screen records no newer one."""
        name = f"{self.character.uuid} {self.paper.key} {self.paper.fingerprint}"
        return hashlib.sha256(name.encode()).hexdigest()[:16]


def exchanges_for(viewer: Viewer, event: Event, member: Member) -> list[Exchange]:
    """For all the member's characters, past and present, but for any that the viewer is dueling."""
    viewer.require(Role.STAFF)
    held = _held_by(member, event)
    characters = list(
        visible_characters(viewer)
        .filter(Q(player=member) | Q(pk__in=held))
        .prefetch_related("printouts")
    )
    paperwork = Paperwork(event, characters)
    rivals = rivals_of(viewer)
    exchanges: list[Exchange] = []
    for character in characters:
        if character.pk not in rivals:
            in_play = character.is_active and character.player == member
            due = paperwork.papers_of(character) if in_play else []
            exchanges += _compare(character, due, held.get(character.pk, {}))
    return exchanges


def _held_by(member: Member, event: Event) -> dict[int, dict[str, Paper]]:
    """By character pk and key. The card of another event is spent, and theirs to keep."""
    handovers = Handover.objects.filter(attendance__member=member).filter(
        ~Q(kind=CARD) | Q(attendance__event=event)
    )
    held: dict[int, dict[str, Paper]] = {}
    for row in handovers.order_by("id"):
        papers = held.setdefault(row.character_id, {})
        if row.fingerprint:
            papers[row.key] = Paper(row.kind, row.key, row.label, row.fingerprint)
        else:
            papers.pop(row.key, None)
    return held


def _compare(
    character: Character, due: list[Paper], held: Mapping[str, Paper]
) -> Iterator[Exchange]:
    printed = {printout.key: printout.fingerprint for printout in character.printouts.all()}
    for paper in due:
        old = held.get(paper.key)
        if old is None or old.fingerprint != paper.fingerprint:
            action = Action.SWAP if old else Action.HAND_OVER
            yield Exchange(action, character, paper, printed.get(paper.key) != paper.fingerprint)
    due_keys = {paper.key for paper in due}
    for key, paper in held.items():
        if key not in due_keys:
            yield Exchange(Action.TAKE_BACK, character, replace(paper, fingerprint=""))
