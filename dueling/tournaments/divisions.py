"""Where one division stands, worked out from its rows. It makes no queries.

Every format has a field, its games, and what is due next.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, count

from dueling.tournaments.formats import knockout, round_robin, standings, swiss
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
            return f"Budgets of {floors[0]} and over"
        if at == len(floors):
            return f"Budgets under {floors[-1]}"
        return f"Budgets of {floors[at]} to {floors[at - 1] - 1}"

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


KINDS: dict[str, type[Division]] = {
    Tournament.Format.SWISS: Swiss,
    Tournament.Format.ROUND_ROBIN: RoundRobin,
    Tournament.Format.KNOCKOUT: Knockout,
}
