from functools import cached_property

from dueling.tournaments.divisions.base import Division
from dueling.tournaments.formats import round_robin, standings
from dueling.tournaments.formats.games import Game


class RoundRobin(Division):
    tie_breaks = standings.ROUND_ROBIN

    @cached_property
    def absent(self) -> set[int]:
        return self.entries.keys() - self.present

    @cached_property
    def rounds(self) -> int:
        return self.round + len(round_robin.rounds_left(self.size, self.absent, self.games))

    def next_games(self) -> list[Game]:
        return round_robin.pair(self.round + 1, self.size, self.absent, self.games)
