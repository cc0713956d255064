from dueling.duels.access import require_impartial
from dueling.duels.models import Duel
from dueling.duels.queries import get_duel
from dueling.duels.services.playing import drop_call
from larp.campaigns.viewer import Viewer
from larp.core.refusals import Conflict
from larp.core.transactions import writing


def call_stamp(duel: Duel) -> int | None:
    """A number that tells the open call from any before or after it."""
    return round(duel.called_at.timestamp() * 1_000_000) if duel.called_at else None


@writing()
def answer_call(viewer: Viewer, duel: Duel, stamp: int) -> Duel:
    """Answer the call that the referee saw, and never one that was made since."""
    duel = get_duel(viewer, duel.uuid)
    require_impartial(viewer, duel.white, duel.black)
    if call_stamp(duel) != stamp:
        raise Conflict("no_call", "That call has been answered or withdrawn already.")
    return drop_call(viewer, duel)
