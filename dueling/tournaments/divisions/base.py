"""What every format has: a field, its games, and what is due next."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from dueling.tournaments.formats import standings
from dueling.tournaments.formats.games import Game, GameOutcome, points_of
from dueling.tournaments.formats.standings import Standing, TieBreak
from dueling.tournaments.models import Entry, Pairing, Tournament
from larp.campaign.matches.invitations import share_a_player


@dataclass(frozen=True)
class Mismatch:
    """Pairings that no longer follow from the results or the field."""

    words: str
    # What pairing again would set aside. Empty if it is too late for that.
    pairings: Sequence[Pairing]

    @property
    def has_duels(self) -> bool:
        return any(pairing.has_duel for pairing in self.pairings)


class Division(ABC):
    tie_breaks: Sequence[TieBreak] = ()
    swapping_rule = "Only those whose game in this round has no move or result can be swapped."

    def __init__(
        self,
        tournament: Tournament,
        number: int,
        entries: list[Entry],
        pairings: list[Pairing],
        kept_apart: Collection[frozenset[int]],
    ) -> None:
        self.kept_apart = kept_apart
        self.tournament, self.number, self.size = tournament, number, len(entries)
        self.entries = {entry.seed: entry for entry in entries}
        self.pairings = {each.pk: each for each in pairings if not each.is_set_aside}
        self.set_aside = [each for each in pairings if each.is_set_aside and each.duel]
        self.games = [
            Game(p.round, p.board, p.white.seed, p.black.seed if p.black else None, p.outcome, p.pk)
            for p in self.pairings.values()
        ]
        self.round = max((game.round for game in self.games), default=0)
        self.present = [seed for seed, entry in self.entries.items() if not entry.is_absent]
        self.is_settled = all(game.is_decided for game in self.games)

    @property
    def name(self) -> str:
        """The division's range of pools in words, or empty if it is the only one."""
        floors, at = self.tournament.division_floors, self.number - 1
        if not floors:
            return ""
        if at == 0:
            return f"Pools of {floors[0]} and over"
        if at == len(floors):
            return f"Pools under {floors[-1]}"
        return f"Pools of {floors[at]} to {floors[at - 1] - 1}"

    @property
    @abstractmethod
    def rounds(self) -> int: ...

    @abstractmethod
    def next_games(self) -> list[Game]: ...

    def round_name(self, number: int) -> str:
        return f"Round {number}"

    def why_closed(self) -> str:
        """Why nobody can enter late. Empty if they can."""
        return "Its last game has been played." if self.is_over else ""

    @cached_property
    def mismatches(self) -> list[Mismatch]:
        return []

    @cached_property
    def sharing_a_player(self) -> set[frozenset[int]]:
        """The seeds of each two who have one player, as when a character has changed hands."""
        return {
            frozenset((a.seed, b.seed))
            for a, b in combinations(self.entries.values(), 2)
            if share_a_player(a.character, b.character)
        }

    @cached_property
    def swappable(self) -> dict[int, Game | None]:
        """The seeds whom a referee may swap, each with their game or bye."""
        return {
            seed: game
            for game in self.games
            if self.is_open_to_swaps(game)
            and (game.outcome == GameOutcome.BYE or self.pairings[game.key].is_untouched)
            for seed in game.duelists
            if seed in self.present
        }

    def is_open_to_swaps(self, game: Game) -> bool:
        return game.round == self.round

    @property
    def progress(self) -> str:
        if self.is_over:
            return "Ended early" if self.tournament.stopped_at else "Finished"
        name = self.round_name(self.round)
        return name if self.tournament.is_knockout else f"{name} of {self.rounds}"

    @property
    def void_games(self) -> list[Game]:
        return [game for game in self.games if game.outcome == GameOutcome.VOID]

    @property
    def is_ready(self) -> bool:
        """Whether `next_games` has any, without the cost of pairing them."""
        return self.is_settled and self.round < self.rounds

    @property
    def is_due(self) -> bool:
        return not self.tournament.stopped_at and (bool(self.void_games) or self.is_ready)

    def due_games(self) -> list[Game]:
        """The games that a referee would pair now. One with a key replaces a void game."""
        if not self.is_due:
            return []
        again = [replace(game, outcome=GameOutcome.PENDING) for game in self.void_games]
        return again + (self.next_games() if self.is_ready else [])

    @cached_property
    def is_over(self) -> bool:
        if self.tournament.stopped_at:
            return all(game.outcome != GameOutcome.PENDING for game in self.games)
        return bool(self.tournament.started_at) and self.is_settled and not self.is_ready

    @cached_property
    def standings(self) -> list[Standing]:
        return standings.standings(self.size, self.games, self.tie_breaks)

    @property
    def winner(self) -> Entry | None:
        if not (self.is_over and self.games and self.standings[0].points):
            return None
        return self.entries[self.standings[0].duelist]

    def scores_before(self, game: Game) -> list[float]:
        earlier = [each for each in self.games if each.round < game.round]
        return [points_of(duelist, earlier) for duelist in game.duelists]
