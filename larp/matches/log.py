from collections.abc import Mapping

from larp.campaigns.viewer import Viewer
from larp.core.refusals import Conflict
from larp.matches.models import Action, Match


class Log:
    """A match's actions. Nothing leaves it: an undo is one more action.

    To write, load it inside the transaction.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self.actions: list[Action] = []
        # Those that no undo has cancelled. The last one's effects are the present state.
        self.standing: list[Action] = []
        for action in Action.objects.filter(match=match).select_related("actor"):
            self._take_in(action)

    @property
    def number(self) -> int:
        """The newest action's number. The opening is 0."""
        return len(self.actions) - 1

    @property
    def can_undo(self) -> bool:
        return len(self.standing) > 1

    def require_at(self, number: int) -> None:
        """Refuse an action that was chosen while looking at an older state."""
        if number != self.number:
            raise Conflict(
                "stale", "The game has moved on since this was sent. Look again, then try again."
            )

    def append(
        self, viewer: Viewer, kind: str, data: Mapping[str, object], effects: Mapping[str, object]
    ) -> None:
        self._take_in(
            Action.objects.create(
                match=self.match,
                number=self.number + 1,
                kind=kind,
                data=data,
                effects=effects,
                actor=viewer.member,
            )
        )

    def undo(self, viewer: Viewer, effects: Mapping[str, object]) -> None:
        if not self.can_undo:
            raise Conflict("nothing_to_undo", "There is nothing to take back.")
        self.append(viewer, Action.UNDO, {"number": self.standing[-1].number}, effects)

    def _take_in(self, action: Action) -> None:
        self.actions.append(action)
        if action.kind == Action.UNDO:
            self.standing.pop()
        else:
            self.standing.append(action)
