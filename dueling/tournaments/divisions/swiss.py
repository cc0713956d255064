from dataclasses import replace
from functools import cached_property
from itertools import count

from dueling.tournaments.divisions.base import Division, Mismatch
from dueling.tournaments.formats import standings, swiss
from dueling.tournaments.formats.games import Game


class Swiss(Division):
    tie_breaks = standings.SWISS

    @cached_property
    def rounds(self) -> int:
        if len(self.present) < 2:
            return self.round
        founders = sum(not entry.is_late for entry in self.entries.values())
        wanted = self.tournament.rounds or swiss.usual_rounds(founders)
        # After these, everyone has met everyone.
        return max(self.round, min(wanted, self.size - 1 + self.size % 2))

    def next_games(self) -> list[Game]:
        return swiss.pair(self.round + 1, self.present, self.games, self.rounds, self.apart)

    @property
    def apart(self) -> set[frozenset[int]]:
        return self.sharing_a_player.union(self.kept_apart)

    def why_closed(self) -> str:
        if self.round >= self.rounds:
            return "Its last round has been paired. A referee can add a round to make room."
        return super().why_closed()

    @cached_property
    def mismatches(self) -> list[Mismatch]:
        latest = [game for game in self.games if game.round == self.round]
        if self.tournament.stopped_at or all(game.is_decided for game in latest):
            return []
        rows = [self.pairings[game.key] for game in latest]
        loose = [row for row in rows if not row.has_duel and not row.award]
        if any(self.pairings[game.key].scores != self.scores_before(game) for game in latest):
            words = f"A result was corrected after round {self.round} was paired."
            if not all(game.is_decided for game in self.games if game.round < self.round):
                return [Mismatch(f"{words} That game has no result now.", [])]
            if not any(row.black for row in loose):
                return [Mismatch(f"{words} Its duels have all opened, so it stands.", [])]
            return [Mismatch(words, loose)]
        unpaired = set(self.present).difference(*(game.duelists for game in latest))
        if unpaired and loose:
            names = ", ".join(str(self.entries[seed]) for seed in sorted(unpaired))
            return [Mismatch(f"{names} came after round {self.round} was paired.", loose)]
        return []

    def rest_of_round(self, number: int) -> list[Game]:
        """Games for those who have none in a round that is partly paired."""
        kept = [game for game in self.games if game.round == number]
        field = set(self.present).difference(*(game.duelists for game in kept))
        earlier = [game for game in self.games if game.round < number]
        boards = (board for board in count(1) if all(game.board != board for game in kept))
        games = swiss.pair(number, field, earlier, self.rounds, self.apart)
        return [replace(game, board=next(boards)) for game in games]
