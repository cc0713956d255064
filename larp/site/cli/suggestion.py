"""The engine's choice for the position that a verdict describes."""

from dataclasses import dataclass

import chess

from dueling import engine, rules
from dueling.rules.status import IN_PROGRESS

# So that the search ends by its count of positions, and a record always gets the same suggestion.
_PATIENCE = 2.5


@dataclass(frozen=True)
class Suggestion:
    # In canonical notation.
    action: str
    words: str

    def __str__(self) -> str:
        return f"{self.action}. {self.words}"


def suggest(record: object, verdict: rules.Verdict) -> Suggestion | None:
    """Suggest an action from only what the record has shown. None once the duel is over."""
    if verdict.status not in IN_PROGRESS:
        return None
    parsed, opponent = rules.Record.from_json(record), not verdict.position.to_act
    duel = rules.Duel(parsed.setup, parsed.start)
    known = _shown(duel.position, opponent)
    for entry in parsed.actions[: verdict.refused_index]:
        if isinstance(entry, rules.Position):
            duel = rules.Duel(parsed.setup, entry)
        else:
            duel.push_text(str(entry))
        known |= _shown(duel.position, opponent)
    action = engine.choose_action(duel, engine.LEVELS[-1], known=known, patience=_PATIENCE)
    return Suggestion(str(action), duel.describe(action))


def _shown(position: rules.Position, color: chess.Color) -> set[str]:
    pieces = position.pieces.values()
    on_board = {piece.kind for piece in pieces if piece.color == color and piece.is_summon}
    return on_board | set(position.cast[color])
