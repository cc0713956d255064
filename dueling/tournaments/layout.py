"""A division laid out for a page, a printout or the display. It needs no viewer."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from dueling.challenges.agreement import Pools
from dueling.challenges.praxis import PraxisOutlook
from dueling.tournaments.divisions import Division, Knockout, RoundRobin
from dueling.tournaments.formats.games import Game, GameOutcome
from dueling.tournaments.formats.knockout import DECIDER, Tie
from dueling.tournaments.models import Entry, Pairing
from larp.base.bidi import isolated

# Three columns of names fit a phone.
_COLUMNS = 3
# This many fit a sheet of paper or the display.
_WIDE_COLUMNS = 4
# A wider crosstable fits neither a sheet of paper nor the display.
_WIDEST_CROSSTABLE = 20
_FRACTIONS = {0.0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}


def figure(points: float) -> str:
    whole, part = divmod(points, 1)
    return f"{int(whole) or ''}{_FRACTIONS[part]}" or "0"


def mark(game: Game, duelist: int) -> str:
    """One duelist's result: 1, ½ or 0 if it was played, and + or a minus if it was not."""
    if game.was_played:
        return figure(game.points(duelist))
    if not game.is_decided:
        return ""
    return "+" if game.winner == duelist else "\N{MINUS SIGN}"


@dataclass
class Board:
    pairing: Pairing
    game: Game
    # "Replay" or "Decider", in a knockout.
    label: str = ""
    # These depend on who is looking, so a page fills them in.
    outlook: PraxisOutlook | None = None
    may_rule: bool = False
    is_kept_apart: bool = False
    # The display does without these.
    pools: Pools | None = None

    @property
    def sides(self) -> list[tuple[str, Entry, str]]:
        seats = zip(("white", "black"), self.pairing.entries, strict=False)
        return [(colour, entry, mark(self.game, entry.seed)) for colour, entry in seats]

    @property
    def words(self) -> str:
        pairing, outcome = self.pairing, self.game.outcome
        if outcome == GameOutcome.VOID:
            return "Void" if pairing.duel else "Called off"
        if pairing.hold_up:
            return pairing.hold_up
        if outcome == GameOutcome.PENDING and pairing.taken_by:
            return f"On {isolated(pairing.taken_by)}'s phone"
        if outcome == GameOutcome.PENDING:
            return pairing.duel.summary if pairing.duel else "Not yet open"
        if self.game.was_played or outcome == GameOutcome.BYE:
            return {GameOutcome.DRAW: "Drawn", GameOutcome.BYE: "Bye"}.get(outcome, "Played")
        words = "Double forfeit" if outcome == GameOutcome.DOUBLE_FORFEIT else "Forfeit"
        words = "Drawn, and decided by a referee" if pairing.has_duel else words
        return f"{words}: {pairing.reason}" if pairing.reason else words


@dataclass(frozen=True, eq=False)
class Round:
    number: int
    name: str
    boards: list[Board]
    resting: list[Entry]

    @property
    def is_decided(self) -> bool:
        return all(board.game.is_decided for board in self.boards)


@dataclass(frozen=True)
class Line:
    """One of the two places in a tie."""

    entry: Entry | None
    marks: str
    has_won: bool
    blank: str


@dataclass(frozen=True)
class Section:
    name: str
    columns: list[tuple[str, list[list[Line]]]]
    is_in_play: bool
    has_final: bool


class DivisionView:
    def __init__(self, division: Division) -> None:
        self.division = division

    @cached_property
    def rounds(self) -> list[Round]:
        division, rounds = self.division, []
        games = sorted(division.games, key=lambda game: (game.round, game.board))
        for number, group in groupby(games, lambda game: game.round):
            boards = [Board(division.pairings[game.key], game) for game in group]
            resting = set(division.present).difference(*(each.game.duelists for each in boards))
            if isinstance(division, Knockout):
                resting = set()
                for _, tie in groupby(boards, lambda board: board.game.board):
                    draws = 0
                    for board in tie:
                        board.label = ("", "Replay", "Decider")[min(draws, DECIDER - 1)]
                        draws += board.game.outcome == GameOutcome.DRAW
            entries = [division.entries[seed] for seed in sorted(resting)]
            rounds.append(Round(number, division.round_name(number), boards, entries))
        return rounds

    @cached_property
    def current_rounds(self) -> list[Round]:
        """The latest round, and any that still has a game to finish."""
        return [r for r in self.rounds if not r.is_decided or r.number == self.division.round]

    @property
    def table(self) -> list[tuple[Entry, str, list[str]]]:
        return [
            (self.division.entries[row.duelist], figure(row.points), [*map(figure, row.tie_breaks)])
            for row in self.division.standings
        ]

    @property
    def has_crosstable(self) -> bool:
        return isinstance(self.division, RoundRobin)

    @property
    def is_wide(self) -> bool:
        return self.division.size > _WIDEST_CROSSTABLE

    @cached_property
    def crosstable(self) -> list[tuple[Entry, list[str | None]]]:
        """Results by pair, in the order of the standings across and down. None is the diagonal."""
        marks = {(d, g.opponent(d)): mark(g, d) for g in self.division.games for d in g.duelists}
        order = [row.duelist for row in self.division.standings]
        return [
            (self.division.entries[a], [None if a == b else marks.get((a, b), "") for b in order])
            for a in order
        ]

    @cached_property
    def sections(self) -> list[Section]:
        """The bracket in parts of at most three rounds, starting with the finals."""
        division = self.division
        if not isinstance(division, Knockout):
            return []
        early = (division.rounds + 1) // 2 if division.rounds > _COLUMNS else 0
        first, last = division.bracket[:early], division.bracket[early:]
        parts = len(first[-1]) if first else 0
        sections = [self._section("The finals" if first else "", last, 0, 1)]
        return sections + [self._section(f"Section {n + 1}", first, n, parts) for n in range(parts)]

    @property
    def sections_on_paper(self) -> list[Section]:
        division = self.division
        if isinstance(division, Knockout) and division.rounds <= _WIDE_COLUMNS:
            return [self._section("", division.bracket, 0, 1)]
        return self.sections

    @property
    def sections_in_play(self) -> list[Section]:
        """For the display: the last rounds in one piece, once all the others are decided."""
        division = self.division
        if not isinstance(division, Knockout):
            return []
        early, last = division.bracket[:-_WIDE_COLUMNS], division.bracket[-_WIDE_COLUMNS:]
        if all(tie.is_decided for ties in early for tie in ties):
            return [self._section("", last, 0, 1)]
        return [each for each in self.sections if each.is_in_play]

    def _section(self, name: str, rounds: list[list[Tie]], part: int, parts: int) -> Section:
        columns, is_in_play = [], False
        for ties in rounds:
            share = len(ties) // parts
            is_fed_by_sections = ties is rounds[0] and ties[0].round > 1
            own = ties[part * share : (part + 1) * share]
            is_in_play |= any(any(tie.places) and not tie.is_decided for tie in own)
            lines = [self._lines(tie, is_fed_by_sections) for tie in own]
            columns.append((self.division.round_name(ties[0].round), lines))
        return Section(name, columns, is_in_play, has_final=len(rounds[-1]) == 1)

    def _lines(self, tie: Tie, is_fed_by_sections: bool) -> list[Line]:
        lines = []
        for offset, seed in enumerate(tie.places, 2 * tie.board - 1):
            if seed:
                marks = " ".join(mark(game, seed) for game in tie.needed if game.black).strip()
                lines.append(Line(self.division.entries[seed], marks, seed == tie.winner, ""))
            else:
                source = f"Winner of section {offset}" if is_fed_by_sections else ""
                lines.append(Line(None, "", False, "Bye" if tie.is_ready else source))
        return lines
