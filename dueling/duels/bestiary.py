"""What each side has shown on the board, and the opponent's bestiary that follows from it."""

from collections.abc import Iterable

from dueling.duels.loaded import PLAY, POSITION, LoadedDuel
from dueling.duels.models import SIDES, other
from dueling.rules.piece import PAWN, WIZARD
from larp.campaign.formulas.sightings import add_sightings
from larp.campaign.matches.steps import Step


def may_add_pieces(action: Step) -> bool:
    """Whether the action is a summon, a promotion or a correction."""
    if action.kind == PLAY:
        return "@" in action.data["action"] or "=" in action.data["action"]
    return action.kind == POSITION


def summons_on_board(action: Step) -> list[tuple[str, str]]:
    """The side and code of each summon that stands on the board after the action."""
    pieces = (piece.partition(" ") for piece in action.effects["position"]["pieces"].values())
    return [(side, kind) for side, _, kind in pieces if kind not in (WIZARD, PAWN)]


def shown_by(actions: Iterable[Step]) -> dict[str, set[str]]:
    """The codes that each side has revealed, even if they were taken back."""
    shown: dict[str, set[str]] = {side: set() for side in SIDES}
    for action in filter(may_add_pieces, actions):
        for side, code in summons_on_board(action):
            shown[side].add(code)
        for side, cast in action.effects["position"]["cast"].items():
            shown[side].update(cast)
    return shown


def note_sightings(game: LoadedDuel) -> None:
    """Add newly shown summons to the opponent's bestiary. Call it inside `writing()`.

    The log says what is new, so it makes no query otherwise.
    """
    duel, actions = game.duel, game.log.actions
    if not may_add_pieces(actions[-1]):
        return
    before = shown_by(actions[:-1])
    for side, codes in shown_by(actions[-1:]).items():
        if cards := [duel.settings["cards"][code] for code in sorted(codes - before[side])]:
            foreign = duel.settings.get("foreign_codes", ())
            add_sightings(duel.uuid, duel.duelist(other(side)), duel.duelist(side), cards, foreign)
