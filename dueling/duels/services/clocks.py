"""The server's part in a clocked duel: it keeps the time, and calls a fallen flag."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection

from dueling.duels.loaded import LoadedDuel
from dueling.duels.models import Duel
from dueling.duels.services.action_log import record_result
from dueling.rules.status import Status
from dueling.table.board import Illegal
from dueling.table.sides import SIDES, other
from larp.base.refusals import ReadOnly
from larp.base.threads import in_background
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.matches import uptime

logger = logging.getLogger(__name__)


@contextmanager
def keeping_time() -> Iterator[None]:
    """Tick while the block runs."""
    # Before any request can read a clock.
    first_pause = _tick_safely(after_outage=True)

    def work(stopping: threading.Event) -> None:
        pause = first_pause
        while not stopping.wait(uptime.TICK_SECONDS if pause is None else pause):
            pause = _tick_safely(after_outage=pause is None)
        connection.close()

    with in_background("clocks", work):
        yield


def tick(*, after_outage: bool = False) -> float:
    """Advance the uptime, call fallen flags, and return the seconds until the next tick.

    With no clock running, it writes nothing.
    """
    ticking = Duel.objects.exclude(flag_at=None).order_by("flag_at")
    if not ticking.exists():
        return uptime.TICK_SECONDS
    with writing():
        moment = uptime.tick(after_outage=after_outage)
        for duel in ticking.filter(flag_at__lte=moment):
            _call_flag(LoadedDuel(duel), moment)
        soonest = ticking.values_list("flag_at", flat=True).first()
    return min(uptime.TICK_SECONDS, (soonest - moment) / 1000 if soonest else uptime.TICK_SECONDS)


def _tick_safely(*, after_outage: bool) -> float | None:
    """Tick without raising. Returns None if nothing can be saved."""
    try:
        return tick(after_outage=after_outage)
    except (Error, ReadOnly):
        # Nobody can move while nothing can be saved, so it is right that no time is counted.
        connection.close()
        return None
    except Exception:
        logger.exception("The duels' clocks could not be kept.")
    return uptime.TICK_SECONDS


def _call_flag(game: LoadedDuel, moment: int) -> None:
    game.moment = moment
    side = game.now.position["to_act"]
    try:
        can_win = game.resume().can_win_on_time(SIDES[other(side)])
    except Illegal:
        # A corrected rule forbids the stored position. The flag has fallen all the same.
        can_win = True
    text = f"{side.capitalize()}'s time has run out"
    text += "." if can_win else f", but {other(side).capitalize()} has only a wizard left."
    # Every row needs an actor. The loser's player agreed to the clock, and to any stake.
    actor = game.duel.duelist(side).player or Member.objects.get(pk=game.log.actions[0].actor_id)
    winner = other(side) if can_win else None
    record_result(Viewer.of(actor), game, text, Status.TIME, winner, flagged=side)
