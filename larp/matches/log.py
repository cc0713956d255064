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
        # Those that no undo has cancelled, less asides. The last one's effects are the state.
        self.standing: list[Action] = []
        # The newest action that changed the state.
        self.last_change = 0
        for action in Action.objects.filter(match=match).select_related("actor"):
            self._take_in(action)

    @property
    def number(self) -> int:
        """The newest action's number. The opening is 0."""
        return len(self.actions) - 1

    @property
    def can_undo(self) -> bool:
        return len(self.standing) > 1

    def require_at(self, number: int, *, exactly: bool = False) -> None:
        """Refuse what was chosen while looking at an older state.

        An aside since then does not matter, unless this is an answer to one: then use `exactly`.
        """
        if not (self.number if exactly else self.last_change) <= number <= self.number:
            raise Conflict(
                "stale", "The game has moved on since this was sent. Look again, then try again."
            )

    def append(
        self,
        viewer: Viewer,
        kind: str,
        data: Mapping[str, object],
        effects: Mapping[str, object],
        *,
        is_aside: bool = False,
    ) -> None:
        self._take_in(
            Action.objects.create(
                match=self.match,
                number=self.number + 1,
                kind=kind,
                data=data,
                effects=effects,
                is_aside=is_aside,
                actor=viewer.member,
            )
        )

    def require_undoable(self) -> None:
        if not self.can_undo:
            raise Conflict("nothing_to_undo", "There is nothing to take back.")

    def undo(self, viewer: Viewer, effects: Mapping[str, object]) -> None:
        self.require_undoable()
        self.append(viewer, Action.UNDO, {"number": self.standing[-1].number}, effects)

    def _take_in(self, action: Action) -> None:
        self.actions.append(action)
        if action.is_aside:
            return
        self.last_change = action.number
        if action.kind == Action.UNDO:
            self.standing.pop()
        else:
            self.standing.append(action)
