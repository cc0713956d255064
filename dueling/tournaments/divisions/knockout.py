from functools import cached_property

from dueling.tournaments.divisions.base import Division, Mismatch
from dueling.tournaments.formats import knockout
from dueling.tournaments.formats.games import Game, GameOutcome
from dueling.tournaments.models import Entry


class Knockout(Division):
    swapping_rule = (
        "In a knockout, only those in the first round who have no move, result or later game "
        "can be swapped."
    )

    @cached_property
    def bracket(self) -> list[list[knockout.Tie]]:
        return knockout.bracket(self.size, self.games)

    @property
    def ties(self) -> list[knockout.Tie]:
        return [tie for ties in self.bracket for tie in ties]

    @property
    def rounds(self) -> int:
        return knockout.depth(self.size)

    def round_name(self, number: int) -> str:
        return knockout.round_name(number, self.rounds)

    def next_games(self) -> list[Game]:
        return knockout.pair(self.size, self.games)

    def is_open_to_swaps(self, game: Game) -> bool:
        own = [each for each in self.games if set(each.duelists) & set(game.duelists)]
        return game.round == 1 and own == [game]

    @property
    def must_be_mended(self) -> bool:
        return any(not mismatch.has_duels for mismatch in self.mismatches)

    @property
    def void_games(self) -> list[Game]:
        lasts = (tie.needed[-1] for tie in self.ties if tie.games and not self.must_be_mended)
        return [game for game in lasts if game.outcome == GameOutcome.VOID]

    @cached_property
    def is_ready(self) -> bool:
        return not self.must_be_mended and bool(self.next_games())

    @cached_property
    def is_over(self) -> bool:
        if self.tournament.stopped_at:
            return all(game.outcome != GameOutcome.PENDING for game in self.games)
        return all(tie.is_decided for tie in self.ties) and not self.must_be_mended

    @property
    def winner(self) -> Entry | None:
        return self.entries.get(self.ties[-1].winner or 0) if self.is_over else None

    @property
    def last_bye(self) -> knockout.Tie | None:
        """The tie in which the next seed would play, if nobody has gone on from it."""
        seeds = knockout.lines(self.rounds)
        if self.size + 1 not in seeds:
            return None
        tie, *later = knockout.onward(
            self.bracket, self.bracket[0][seeds.index(self.size + 1) // 2]
        )
        return None if any(each.games for each in later) else tie

    def why_closed(self) -> str:
        if self.last_bye:
            return ""
        if self.size == 2**self.rounds:
            return "A latecomer to a knockout takes the place of a bye, and this bracket is full."
        return "A latecomer would meet the last seed with a bye, who is now in the next round."

    @cached_property
    def mismatches(self) -> list[Mismatch]:
        found: list[Mismatch] = []
        for tie in [] if self.tournament.stopped_at else self.ties:
            if not tie.games:
                continue
            where = f"{self.round_name(tie.round)}: {self.pairings[tie.games[0].key]}"
            spare = [self.pairings[game.key] for game in tie.games[len(tie.needed) :]]
            if tie.is_miscast:
                games = (game for each in knockout.onward(self.bracket, tie) for game in each.games)
                rows = [self.pairings[game.key] for game in games]
                found.append(Mismatch(f"{where} {self._grievance(tie)}", rows))
            elif unplayed := [row for row in spare if not row.has_duel]:
                words = f"{where} has a replay, but the game before it is no longer a draw."
                found.append(Mismatch(words, unplayed))
        return found

    def _grievance(self, tie: knockout.Tie) -> str:
        if not tie.is_ready:
            return "was paired on a result that has been taken away."
        names = " and ".join(str(self.entries[seed]) for seed in tie.rightful) or "nobody"
        return f"was paired before a result was corrected. It now belongs to {names}."
