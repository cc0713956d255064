"""Puzzles that are set up by hand, and then proved and stored as any other is."""

from dueling import rules
from dueling.duels import services as duels
from dueling.duels.loaded import LoadedDuel
from dueling.engine.cursor import Cursor
from dueling.puzzles.finding.games import Found
from dueling.puzzles.finding.problem import Problem
from dueling.puzzles.finding.proof import Prover
from dueling.puzzles.models import Puzzle

# The Gargoyle is given up on a6, and the pawn mates on b7. Paul Morphy composed it.
MORPHY = {
    **{"c8": "white wizard", "a1": "white GAR", "b6": "white pawn"},
    **{"a8": "black wizard", "b8": "black SYL", "a7": "black pawn", "b7": "black pawn"},
}


def back_rank(code):
    """White's summon on a1, which must move as a rook does, mates on a8."""
    pawns = dict.fromkeys(("f7", "g7", "h7"), "black pawn")
    return {"g1": "white wizard", "a1": f"white {code}", "g8": "black wizard", **pawns}


def store_puzzle(campaign, pieces, mate_in, **more):
    position = rules.Position.from_json({"pieces": pieces})
    codes = {piece.kind for piece in position.pieces.values()}
    rows = campaign.formulas.filter(code__in=codes)
    formulas = {each.code: rules.Formula.from_json(each.code, each.card()) for each in rows}
    problem = Problem(rules.TRADITIONS["arcane"], position)
    solution = Prover(Cursor(problem.setup(formulas), position), 10**6).solution(mate_in)
    found = Found(problem, problem.needs(formulas), solution)
    puzzle = Puzzle.of(found.to_json(), campaign_id=campaign.pk, **more)
    puzzle.save()
    return puzzle


def duel_with_a_mate(cast, code="GAR", **duelists):
    """A duel that White's summon ends on the back rank, after both wizards have stepped about."""
    duel = cast.duel(**duelists)
    pieces = back_rank(code) | dict.fromkeys(("b7", "c7", "d7", "e7"), "black pawn")
    duels.set_position(cast.referee, duel, 0, {"pieces": pieces | {"h6": "black SYL"}})
    return cast.play(duel, "g1h1", "g8h8", "a1a8")


def reopen(cast, duel):
    return duels.take_back(cast.referee, duel, LoadedDuel(duel).log.number)
