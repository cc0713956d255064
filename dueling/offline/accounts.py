"""The two sides of a conflict, as its page draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from dueling.offline.comparison import Comparison
from dueling.offline.steps import Steps
from dueling.study.pictures import still_board
from dueling.table.descriptions import describe_result
from dueling.table.lines import shared_length
from dueling.table.sides import SIDES
from dueling.table.snapshot import Snapshot
from larp.campaign.formulas.sightings import formulas_in_the_open


@dataclass(frozen=True)
class Account:
    """One side's account of the duel."""

    board: SafeString
    situation: str
    # Each step in words: those on which the two sides agree, and then this side's own.
    shared: Sequence[str]
    own: Sequence[str]


def phone_account(comparison: Comparison) -> Account:
    setup, known = comparison.sent.record.setup, formulas_in_the_open(comparison.viewer)
    # A typed card gets its icon only if that is no secret, or a guess could be tested here.
    icons = {(each.code, each.movement): each.icon for each in known}
    art = {
        code: icons.get((code, formula.movement.text), "summon")
        for color in SIDES.values()
        for code, formula in setup.duelist(color).grimoire.items()
    }
    texts = [step.snapshot.text for step in comparison.on_phone.steps]
    steps = comparison.sent.steps
    texts += map(_describe, steps[len(texts) :])
    return _account(comparison.phone_end, art, texts, steps, comparison.site_steps, "phone")


def site_account(comparison: Comparison) -> Account | None:
    game = comparison.game
    if game is None:
        return None
    art = {code: card["icon"] for code, card in game.settings["cards"].items()}
    texts = [action.effects["text"] for action in game.log.standing[1:]]
    return _account(game.now, art, texts, comparison.site_steps, comparison.sent.steps, "site")


def _account(
    now: Snapshot, art: Mapping[str, str], texts: list[str], own: Steps, other: Steps, whose: str
) -> Account:
    marks = dict.fromkeys(now.last_squares, "last") | dict.fromkeys(now.check_squares[:1], "check")
    board = still_board(now.position["pieces"], marks, f"The {whose}'s board", art)
    shared = shared_length(own, other)
    return Account(board, now.situation, texts[:shared], texts[shared:])


def _describe(step: Mapping[str, Any]) -> str:
    """A step that was not replayed: an ending, or one after an action that was refused."""
    if "status" not in step:
        return str(step.get("action", "The referee sets up the position."))
    result = describe_result(step["status"], step["winner"] and step["winner"].capitalize())
    return f"{result}: {step['reason']}" if step["reason"] else f"{result}."
