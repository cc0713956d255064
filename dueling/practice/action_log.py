"""Appending to a practice duel's log. Callers are inside `writing()`, with the rights checked."""

from collections.abc import Mapping

from django.utils import timezone

from dueling.duels.loaded import LoadedBoard
from dueling.practice.models import Practice
from dueling.rules.status import Status
from dueling.table import changes
from dueling.table.shown import shown_by
from dueling.table.snapshot import Snapshot
from dueling.topics import duel_topic
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer


class Bout(LoadedBoard):
    """A practice duel with its log."""

    def __init__(self, practice: Practice) -> None:
        super().__init__(practice)
        self.practice = practice

    @property
    def is_partners_turn(self) -> bool:
        return not self.now.is_over and self.now.position["to_act"] != self.practice.side

    @property
    def undoable(self) -> int:
        """How many a take-back undoes: a resignation, or the member's last and all since."""
        if self.now.status == Status.RESIGNATION:
            return 1
        return self.actions_since_turn_of(self.practice.side)

    def known_of(self, side: str) -> list[str]:
        """The codes that the other side may know this one to hold, if it holds them."""
        return sorted({*self.settings["known"], *shown_by(self.log.actions)[side]})

    def record(
        self, viewer: Viewer, kind: str, data: Mapping[str, object], snapshot: Snapshot
    ) -> Practice:
        self.log.append(viewer, kind, data, snapshot.to_json())
        return self._follow_log()

    def take_back(self, viewer: Viewer) -> Practice:
        for _ in range(self.undoable):
            self.log.undo(viewer, {"text": changes.describe_take_back(self)})
        return self._follow_log()

    def _follow_log(self) -> Practice:
        practice, now = self.practice, self.now
        practice.status, practice.winner = now.status, now.winner or ""
        practice.due_at = timezone.now() if self.is_partners_turn else None
        practice.save(update_fields=["status", "winner", "due_at"])
        publish(practice.campaign_id, duel_topic(practice.uuid))
        return practice
