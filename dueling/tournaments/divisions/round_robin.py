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
        left = round_robin.rounds_left(self.size, self.absent, self.games, self.kept_apart)
        return self.round + len(left)

    def next_games(self) -> list[Game]:
        return round_robin.pair(self.round + 1, self.size, self.absent, self.games, self.kept_apart)

    @cached_property
    def swappable(self) -> dict[int, Game | None]:
        """The seeds whom a referee may swap, including those who rest in this round."""
        seated = {d for game in self.games if game.round == self.round for d in game.duelists}
        resting = dict.fromkeys(seed for seed in self.present if seed not in seated)
        return playing | resting if (playing := super().swappable) else {}
