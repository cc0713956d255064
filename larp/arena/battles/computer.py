"""The computer's turns. The battle's row is the only queue: whoever next asks carries on.

So no thread runs, and a restart in the middle of a turn leaves nothing to recover.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from larp.arena.battles.action_log import record_action
from larp.arena.battles.loaded import LoadedBattle
from larp.arena.battles.models import Battle
from larp.arena.battles.queries import campaign_battles
from larp.arena.rules.opponent import choose_action
from larp.base.refusals import ReadOnly
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer

logger = logging.getLogger(__name__)

# So that one request stays short. The page asks again while more is owed.
MOST_AT_ONCE = 40

_claims_lock = threading.Lock()
_claimed: set[int] = set()


def catch_up(battle: Battle) -> None:
    """Play the computer's turns. Call it outside any transaction.

    It raises nothing, so a player can always still concede.
    """
    if not battle.awaits_computer:
        return
    with _claim(battle) as is_ours:
        try:
            if is_ours:
                _play(LoadedBattle(campaign_battles(battle.campaign).get(pk=battle.pk)))
        except ReadOnly:
            pass
        except Exception:
            logger.exception("The computer could not play its turn in the arena.")


def _play(fight: LoadedBattle) -> None:
    battle = fight.battle
    host = Viewer.of(battle.host)
    for _ in range(MOST_AT_ONCE):
        if not battle.awaits_computer or (side := fight.state.side) is None:
            return
        # It thinks with no lock held. The seed settles only its choice, never a die.
        action = choose_action(fight.state, Random(f"{battle.uuid}:{battle.number}"))
        with writing():
            if not _is_unchanged(battle):
                return
            record_action(host, fight, side, action)


def _is_unchanged(battle: Battle) -> bool:
    """Whether the battle is as it was read. Asking to have the rest placed also changes it."""
    same = Battle.objects.filter(pk=battle.pk, number=battle.number, stirred_at=battle.stirred_at)
    return same.exists()


@contextmanager
def _claim(battle: Battle) -> Iterator[bool]:
    """Yield whether this thread is to play. It only saves work: a second answer is dropped."""
    with _claims_lock:
        is_ours = battle.pk not in _claimed
        _claimed.add(battle.pk)
    try:
        yield is_ours
    finally:
        if is_ours:
            with _claims_lock:
                _claimed.remove(battle.pk)
