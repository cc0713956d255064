"""Where a duel's settings and log meet the rules."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any

from dueling import rules
from dueling.rules import notation
from dueling.rules.refusal import NotInGrimoire
from dueling.table.kinds import PLAY, RESULT
from dueling.table.sides import SIDES
from dueling.table.snapshot import Snapshot, square_names
from dueling.table.stand_ins import stand_ins
from larp.base.refusals import Refusal
from larp.campaign.matches.steps import Steps


class Illegal(Refusal):
    """A refusal that comes from the duel's rules."""

    status = 422


class MissingFormula(Illegal):
    """An action that names a formula which its side does not have."""


@contextmanager
def judged() -> Iterator[None]:
    """Turn the rules' refusals into the site's."""
    try:
        yield
    except rules.Refusal as refusal:
        squares = square_names(refusal.squares)
        kind = MissingFormula if isinstance(refusal, NotInGrimoire) else Illegal
        raise kind(refusal.code, f"{refusal.message}.", squares=squares) from refusal


@lru_cache(maxsize=64)
def _read_setup(stored: str) -> rules.Setup:
    """Parse a stored setup. Cached, or every request would check both grimoires again."""
    return rules.Setup.from_json(json.loads(stored))


@lru_cache(maxsize=512)
def _read_position(effects: str) -> rules.Position:
    """Cached, since each action looks back over as many as 100 that it could repeat."""
    return rules.Position.from_json(json.loads(effects)["position"])


@lru_cache(maxsize=64)
def _plays_of(duel_id: str) -> dict[tuple[str, str], dict[str, Any]]:
    return {}


class Board:
    """A duel's frozen `setup` and `cards`, with its log. Trying things out on it writes nothing."""

    def __init__(self, id: str, settings: Mapping[str, Any], log: Steps) -> None:
        self.id = id
        self.settings = settings
        self.log = log

    @cached_property
    def setup(self) -> rules.Setup:
        return _read_setup(json.dumps(self.settings["setup"]))

    @cached_property
    def known_plays(self) -> dict[tuple[str, str], dict[str, Any]]:
        """The move list's rows so far, so that a new one does not cost the whole duel again."""
        return _plays_of(self.id)

    @property
    def now(self) -> Snapshot:
        return Snapshot.from_json(self.log.standing[-1].effects)

    @property
    def situation(self) -> str:
        return self.now.situation

    def resume(self) -> rules.Duel:
        """The present position, with those that it could repeat. No move is played again."""
        *earlier, present = self.repeatable_positions()
        with judged():
            return rules.Duel(self.setup, present, earlier=earlier)

    def repeatable_positions(self) -> list[rules.Position]:
        """The positions that could be repeated, oldest first, up to the present one."""
        positions = []
        for action in reversed(self.log.standing):
            if action.kind == RESULT:
                continue
            positions.append(_read_position(action.raw_effects))
            if action.kind != PLAY or positions[-1].quiet_plies == 0:
                break
        return positions[::-1]

    def actions_since_turn_of(self, side: str) -> int:
        """How many to undo to take back that side's last. 0 if a referee's correction stands."""
        standing = self.log.standing
        for count in range(1, len(standing)):
            if standing[-count].kind != PLAY:
                break
            if standing[-count - 1].effects["position"]["to_act"] == side:
                return count
        return 0

    def require_running(self) -> None:
        if self.now.is_over:
            raise Illegal("duel_over", f"The duel is over: {self.now.situation}")

    def require_in_play(self) -> None:
        """Refuse if nobody may act now."""
        self.require_running()

    def require_turn(self, text: str, sides: tuple[str, ...]) -> None:
        """Refuse an action by these sides for any reason that comes before the board's own."""
        to_act = self.now.position["to_act"]
        # Names are read from the sender's own grimoire, or a guess could probe the other.
        sender = self.setup.duelist(SIDES[to_act if to_act in sides else sides[0]])
        with judged():
            notation.parse_action(text, sender.grimoire)
        self.require_in_play()
        if to_act not in sides:
            raise Illegal("not_your_turn", f"It is {to_act.capitalize()}'s turn.")

    def try_action(self, text: str) -> tuple[rules.Action, Snapshot]:
        """Play an action without storing it. Raises Illegal, with the rules' first reason."""
        board = self.resume()
        action = self.read_action(board, text)
        with judged():
            sentence = board.describe(action)
            board.push(action)
        return action, Snapshot.of(board, f"{sentence}.", action)

    def read_action(self, board: rules.Duel, text: str) -> rules.Action:
        """Read what was typed in the present position, where stand-ins name summons too."""
        with judged():
            read = notation.parse_action(text, self.setup.duelist(board.to_act).grimoire)
            self.require_running()
            wooden = None if isinstance(read, rules.Action) else self.wooden_pieces()[board.to_act]
            return board.parse_action(text, wooden)

    def wooden_pieces(self) -> dict[bool, dict[str, str]]:
        """Each colour's stand-ins by code, as `rules.Duel.parse_action` takes them."""
        given = stand_ins(self)
        return {
            color: {each.code: each.piece for each in given if each.side == side and each.piece}
            for side, color in SIDES.items()
        }

    def try_position(self, position: object) -> Snapshot:
        self.require_running()
        with judged():
            board = rules.Duel(self.setup, rules.Position.from_json(position))
        return Snapshot.of(board, "The referee sets up the position.")

    def overspending(self, snapshot: Snapshot) -> list[str]:
        """Warnings for the referee, if a set-up position shows more summons than allowed."""
        warnings = []
        for side, cast in snapshot.position["cast"].items():
            duelist, name = self.setup.duelist(side == "white"), side.capitalize()
            counts = [(duelist.grimoire[code], times) for code, times in cast.items()]
            if (cost := sum(formula.cost * times for formula, times in counts)) > duelist.pool:
                warnings.append(f"{name}'s summons cost {cost}, from a budget of {duelist.pool}.")
            if sum(cast.values()) > self.setup.cap:
                warnings.append(f"{name} has cast more than {self.setup.cap} summons.")
            warnings += [
                f"{name} has cast the {formula.label} {times} times, past its limit."
                for formula, times in counts
                if times > formula.limit
            ]
        return warnings
