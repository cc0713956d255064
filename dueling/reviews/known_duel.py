"""A stored duel as a viewpoint may know it. Nothing else in a review reads the true setup."""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import product
from string import ascii_uppercase

from dueling import rules
from dueling.analysis.review import MOST_ACTIONS, Moment, moments_of
from dueling.duels.loaded import LoadedBoard
from dueling.records.exports import PLACEHOLDER_NAME
from dueling.table.kinds import PLAY, RESULT
from dueling.table.shown import shown_by
from dueling.table.sides import SIDES
from dueling.table.views import Json
from larp.campaign.formulas.models import Formula
from larp.campaign.matches.models import Match

_BLANK_CARD = {"type": "summon", "rarity": "common", "icon": "summon", "flavour": ""}


class KnownDuel:
    """A duel with its grimoires cut down.

    A side in `open_hands` keeps all of its own. Any other has the common formulas that it held,
    and those that it showed.
    """

    def __init__(self, match: Match, open_hands: Iterable[str]) -> None:
        self.match = match
        self.open_hands = [side for side in SIDES if side in set(open_hands)]
        self.game = LoadedBoard(match)
        # The start, and each action and correction that stands.
        self.steps = [step for step in self.game.log.standing if step.kind != RESULT]
        self.length = min(len(self.steps), MOST_ACTIONS + 1)

    @property
    def viewpoint(self) -> str:
        return " ".join(self.open_hands)

    @property
    def has_actions(self) -> bool:
        return any(step.kind == PLAY for step in self.steps)

    @cached_property
    def setup(self) -> rules.Setup:
        settings, shown = self.match.settings, shown_by(self.game.log.actions)
        # An imported formula that the campaign lacks has a plain card, which says "common".
        common = {
            code
            for code, card in settings["cards"].items()
            if card["rarity"] == Formula.Rarity.COMMON
            and code not in settings.get("foreign_codes", ())
        }
        wholes = {side: self.game.setup.duelist(color) for side, color in SIDES.items()}
        known = {
            side: {
                code: formula
                for code, formula in whole.grimoire.items()
                if side in self.open_hands or code in common or code in shown[side]
            }
            for side, whole in wholes.items()
        }
        placeholder = _placeholder({*known["white"], *known["black"]})
        white, black = (_holding(wholes[side], known[side], placeholder) for side in SIDES)
        return replace(self.game.setup, white=white, black=black)

    @property
    def cards(self) -> dict[str, Json]:
        formulas = {**self.setup.white.grimoire, **self.setup.black.grimoire}
        return {
            code: _BLANK_CARD | {"code": code} | formula.to_json()
            if formula == _placeholder(set(formulas) - {code})
            else self.match.settings["cards"][code]
            for code, formula in formulas.items()
        }

    @cached_property
    def digest(self) -> str:
        """The same after a ruling that changes only the result."""
        steps = [(step.number, step.data.get("action")) for step in self.steps]
        return sha256(
            json.dumps([self.setup.to_json(), steps], sort_keys=True).encode()
        ).hexdigest()

    def moments(self, start: int, stop: int) -> list[Moment]:
        """The positions after `steps[start:stop]`."""
        # Only these can be repeated, and one more tells what was played from the last.
        first = max(0, start - self.steps[start].effects["position"]["quiet_plies"])
        steps = [
            (
                step.data["action"] if step.kind == PLAY else None,
                rules.Position.from_json(step.effects["position"]),
            )
            for step in self.steps[first : stop + 1]
        ]
        return moments_of(steps)[start - first : stop - first]


def _placeholder(taken: set[str]) -> rules.Formula:
    codes = ("XX" + "".join(letters) for letters in product(ascii_uppercase, repeat=2))
    code = next(code for code in codes if code not in taken)
    return rules.Formula(code, rules.Movement.parse("mW"), 0, 0, PLACEHOLDER_NAME)


def _holding(
    whole: rules.Duelist, known: dict[str, rules.Formula], placeholder: rules.Formula
) -> rules.Duelist:
    """A side must hold something for a pawn to become, even if nothing of its own is known."""
    banned = whole.banned.intersection(known)
    extra = {placeholder.code: placeholder} if len(banned) == len(known) else {}
    return rules.Duelist(whole.pool, known | extra, banned)
