"""The opponent's bestiary, which follows from what each side has shown on the board."""

from dueling.duels.loaded import LoadedDuel
from dueling.table.shown import may_add_pieces, shown_by
from dueling.table.sides import other
from larp.campaign.formulas.sightings import add_sightings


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
