"""The partner's turn, as rows: claim one that is due, and later store the answer to it.

The database is the only queue, so any process can carry on from one that died.
"""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from dueling.fair_play import real_duel
from dueling.practice.action_log import Bout
from dueling.practice.models import Practice
from dueling.practice.questions import MoveRequest
from dueling.table.kinds import PLAY
from dueling.thinking.jobs import Job, due
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Engagement

# A claim only saves work: if it lapses while its process thinks, the second answer is dropped.
CLAIM = timedelta(seconds=10)
AFTER_FAULT = timedelta(minutes=1)


@dataclass(frozen=True)
class Turn:
    practice_id: int
    # Of the newest action when it was claimed.
    number: int


def claim() -> Job | None:
    turn = claim_turn()
    if turn and (question := question_for(turn)):
        return Job(question, partial(store_reply, turn), partial(put_off, turn))
    return None


def claim_turn() -> Turn | None:
    """Claim the turn that has waited longest. With none due, it writes nothing."""
    if not _due().exists():
        return None
    with writing():
        practice = _due().only("due_at").first()
        if practice is None:
            return None
        practice.due_at = timezone.now() + CLAIM
        practice.save(update_fields=["due_at"])
        return Turn(practice.pk, practice.actions.count() - 1)


def question_for(turn: Turn) -> MoveRequest | None:
    """What to ask the engine for a turn, or None if the duel has moved on since."""
    bout = _unchanged(turn)
    if bout is None:
        return None
    practice = bout.practice
    return MoveRequest(
        setup=bout.settings["setup"],
        positions=[position.to_json() for position in bout.repeatable_positions()],
        level=practice.level,
        # The same after a take-back, so that a line can be tried again.
        seed=practice.uuid.time_low + len(bout.log.standing),
        known=bout.known_of(practice.side),
    )


@writing()
def store_reply(turn: Turn, action: str) -> None:
    """Store the engine's action, unless the duel has moved on or a real duel has begun."""
    bout = _unchanged(turn)
    if bout is None or real_duel(bout.practice.member):
        return
    played, snapshot = bout.try_action(action)
    data = {"action": str(played), "partner": bout.practice.partner_name}
    bout.record(Viewer.of(bout.practice.member), PLAY, data, snapshot)


@writing()
def put_off(turn: Turn) -> None:
    """Delay a turn that the engine failed on, so that it does not hold up the others."""
    if _unchanged(turn):
        Practice.objects.filter(pk=turn.practice_id).update(due_at=timezone.now() + AFTER_FAULT)


def release_claims() -> None:
    """Make every claimed turn due now. A server does this as it starts."""
    claimed = Practice.objects.filter(due_at__gt=timezone.now())
    if claimed.exists():
        with writing():
            claimed.update(due_at=timezone.now())


def _due() -> QuerySet[Practice]:
    dueling = Engagement.objects.exclude(character__player=None).values("character__player")
    return due(Practice.objects.exclude(member__in=dueling), AFTER_FAULT)


def _unchanged(turn: Turn) -> Bout | None:
    bout = Bout(Practice.objects.select_related("member__campaign").get(pk=turn.practice_id))
    return bout if bout.log.number == turn.number and bout.is_partners_turn else None
