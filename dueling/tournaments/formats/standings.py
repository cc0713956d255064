"""The table of a round robin or a Swiss."""

from collections.abc import Sequence
from dataclasses import dataclass

from dueling.tournaments.formats.games import Game, games_by_duelist, points_of


@dataclass(frozen=True)
class TieBreak:
    key: str
    heading: str
    meaning: str


BUCHHOLZ = TieBreak(
    "buchholz",
    "Rivals' points",
    "the points of everyone you met (Buchholz). A bye or forfeit counts as meeting your own score",
)
HEAD_TO_HEAD = TieBreak(
    "head_to_head", "Head to head", "your points against those who are level with you"
)
SONNEBORN_BERGER = TieBreak(
    "sonneborn_berger",
    "Beaten rivals' points",
    "the points of those you beat, and half the points of those you drew with (Sonneborn-Berger)",
)
WINS = TieBreak("wins", "Wins", "games won at the board")

SWISS = (BUCHHOLZ, SONNEBORN_BERGER, WINS)
ROUND_ROBIN = (HEAD_TO_HEAD, SONNEBORN_BERGER, WINS)


@dataclass(frozen=True)
class Standing:
    duelist: int
    points: float
    tie_breaks: tuple[float, ...]


def standings(size: int, games: Sequence[Game], tie_breaks: Sequence[TieBreak]) -> list[Standing]:
    """The table, best first. Where every tie-break is level, the better seed leads."""
    decided = games_by_duelist(range(1, size + 1), (game for game in games if game.is_decided))
    points = {duelist: points_of(duelist, own) for duelist, own in decided.items()}

    def standing(duelist: int) -> Standing:
        values = dict.fromkeys((BUCHHOLZ, HEAD_TO_HEAD, SONNEBORN_BERGER, WINS), 0.0)
        for game in decided[duelist]:
            scored, opponent = game.points(duelist), game.opponent(duelist)
            # In a Swiss, an opponent who never came says nothing of how hard the draw was.
            stands_in = BUCHHOLZ in tie_breaks and not game.was_played
            theirs = points[duelist if stands_in or opponent is None else opponent]
            values[BUCHHOLZ] += theirs
            values[HEAD_TO_HEAD] += scored * (theirs == points[duelist])
            values[SONNEBORN_BERGER] += scored * theirs
            values[WINS] += game.was_played and scored == 1
        return Standing(duelist, points[duelist], tuple(values[each] for each in tie_breaks))

    rows = map(standing, decided)
    return sorted(rows, key=lambda row: (row.points, row.tie_breaks, -row.duelist), reverse=True)
