"""Hints and warnings. The engine is told only what the member may know, and nothing is stored."""

import re
from dataclasses import asdict

from dueling.analysis.losses import LossQuestion
from dueling.duels.queries import Json
from dueling.engine.known_setup import as_known
from dueling.fair_play import require_no_real_duel
from dueling.practice.action_log import Bout
from dueling.practice.hints import HintQuestion
from dueling.practice.models import Practice
from dueling.practice.queries import get_practice
from dueling.table.board import Illegal
from dueling.thinking.at_once import ask
from larp.campaign.campaigns.viewer import Viewer


def hint(viewer: Viewer, practice: Practice, after: int) -> Json:
    """A good action for the member, on their turn."""
    bout = _open(viewer, practice, after)
    bout.require_running()
    if bout.is_partners_turn:
        raise Illegal("not_your_turn", "It is your partner's turn. Ask again after it.")
    duel, known = bout.resume(), bout.known_of(practice.partner_side)
    return asdict(ask(HintQuestion(as_known(duel, known), duel.position, duel.earlier, known)))


def warning(viewer: Viewer, practice: Practice, after: int, action: str) -> Json | None:
    """What an action would lose that another would keep. Raises Illegal, as playing it would."""
    bout = _open(viewer, practice, after)
    bout.require_turn(action, (practice.side,))
    meant, result = bout.try_action(action)
    duel = bout.resume()
    if duel.position.muster or result.is_over:
        return None
    # A warning must name no formula that is only feared.
    setup = as_known(duel, bout.known_of(practice.partner_side), is_wary=False)
    reason = ask(LossQuestion(setup, duel.position, duel.earlier, meant))
    if reason is None:
        return None
    return {
        "text": reason.text,
        "squares": reason.squares,
        "action_squares": result.last_squares,
        "reply_squares": re.findall("[a-h][1-8]", reason.reply or ""),
    }


def _open(viewer: Viewer, practice: Practice, after: int) -> Bout:
    bout = Bout(get_practice(viewer, practice.uuid))
    require_no_real_duel(viewer.member)
    bout.log.require_at(after)
    return bout
