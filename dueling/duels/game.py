"""Where a stored duel meets the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from dueling import rules
from dueling.duels.models import Duel
from dueling.duels.snapshot import Snapshot, square_names
from larp.core.refusals import Refusal
from larp.matches.log import Log

START, PLAY, POSITION, RESULT = "start", "play", "position", "result"


class Illegal(Refusal):
    """The rules say no."""

    status = 422


@contextmanager
def judged() -> Iterator[None]:
    """Turn the rules' refusals into the site's."""
    try:
        yield
    except rules.Refusal as refusal:
        squares = square_names(refusal.squares)
        raise Illegal(refusal.code, f"{refusal.message}.", squares=squares) from refusal


class Game:
    """A stored duel with its log. Trying things out on it writes nothing."""

    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self.log = Log(duel)

    @cached_property
    def setup(self) -> rules.Setup:
        return rules.Setup.from_json(self.duel.settings["setup"])

    @property
    def now(self) -> Snapshot:
        return Snapshot(**self.log.standing[-1].effects)

    def resume(self) -> rules.Duel:
        """The present position, with those that it could repeat. No move is played again."""
        positions = []
        for action in reversed(self.log.standing):
            if action.kind == RESULT:
                continue
            positions.append(rules.Position.from_json(action.effects["position"]))
            if action.kind != PLAY or positions[-1].quiet_plies == 0:
                break
        with judged():
            return rules.Duel(self.setup, positions[0], earlier=positions[:0:-1])

    def require_running(self) -> None:
        if self.now.is_over:
            raise Illegal("duel_over", f"The duel is over: {self.now.situation}")

    def try_action(self, text: str) -> tuple[rules.Action, Snapshot]:
        """Raises Illegal, with the first of the rules' reasons that applies."""
        board = self.resume()
        with judged():
            action = board.parse_action(text)
            self.require_running()
            sentence = board.describe(action)
            board.push(action)
        return action, Snapshot.of(board, f"{sentence}.", action)

    def try_position(self, position: object) -> Snapshot:
        self.require_running()
        with judged():
            board = rules.Duel(self.setup, rules.Position.from_json(position))
        return Snapshot.of(board, "The referee sets up the position.")

    def overspending(self, snapshot: Snapshot) -> list[str]:
        """A set-up position may show more summons than were allowed. It is for the referee."""
        warnings = []
        for side, cast in snapshot.position["cast"].items():
            duelist, name = self.setup.duelist(side == "white"), side.capitalize()
            counts = [(duelist.grimoire[code], times) for code, times in cast.items()]
            if (cost := sum(formula.cost * times for formula, times in counts)) > duelist.pool:
                warnings.append(f"{name}'s summons cost {cost}, from a pool of {duelist.pool}.")
            if sum(cast.values()) > self.setup.cap:
                warnings.append(f"{name} has cast more than {self.setup.cap} summons.")
            warnings += [
                f"{name} has cast the {formula.label} {times} times, past its limit."
                for formula, times in counts
                if times > formula.limit
            ]
        return warnings
