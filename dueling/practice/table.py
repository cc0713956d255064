"""What a member is told of their own practice duel."""

from typing import Any

from django.db import transaction

from dueling.duels.queries import Json
from dueling.duels.table import shared_state
from dueling.fair_play import real_duel
from dueling.practice.action_log import Bout
from dueling.practice.choices import GRIMOIRES
from dueling.practice.endings import ending
from dueling.practice.models import Practice
from dueling.records.exports import record_between
from dueling.table.sides import SIDES
from dueling.table.views import hand_cards, pool_state
from dueling.thinking.threads import thinkers
from larp.base.refusals import Forbidden, NotFound
from larp.campaign.campaigns.viewer import Viewer


def table(viewer: Viewer, practice: Practice) -> Json:
    return table_of(viewer, Bout(practice))


def table_of(viewer: Viewer, bout: Bout) -> Json:
    """The practice duel as its member sees it. It wakes the partner if that is to think."""
    practice, duel = bout.practice, real_duel(viewer.member)
    is_thinking = bout.is_partners_turn and duel is None
    if is_thinking:
        transaction.on_commit(thinkers.wake)
    return {
        **shared_state(bout),
        **{side: {"name": practice.names[side], **pool_state(bout, side)} for side in SIDES},
        "level": practice.level,
        "partner": practice.partner_side,
        "is_thinking": is_thinking,
        "real_duel": duel and str(duel.uuid),
        "can_take_back": bout.undoable > 0,
        "warns": practice.warns,
        "ending": ending(bout),
        "own_sides": [practice.side],
        "acts_for": [] if duel else [practice.side],
    }


def hand(practice: Practice, side: str) -> list[Json]:
    if side not in SIDES:
        raise NotFound("side")
    if side != practice.side:
        raise Forbidden("Your partner's hand is hidden, as in a real duel.", "not_your_side")
    return hand_cards(Bout(practice), side)


def terms(practice: Practice) -> list[str]:
    choices, cards = practice.settings["choices"], practice.settings["cards"]
    lines = [
        "Practice: unranked, with no clock, and seen by nobody else",
        f"Your partner summons from {GRIMOIRES[choices['partner_grimoire']]}",
    ]
    for whose, field in (("your", "formulas"), ("your partner's", "partner_formulas")):
        if names := [cards[code]["name"] for code in choices[field]]:
            lines.append(f"Added to {whose} hand: {', '.join(names)}")
    return lines


def export(viewer: Viewer, practice: Practice) -> dict[str, Any]:
    """The duel's record. A player's holds only what reached the board, so is safe to share."""
    return record_between(viewer, practice, practice.names, is_whole=viewer.is_staff)
