"""Which puzzles a viewer may see. Every list, count and choice starts from those alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from dueling.duels.queries import Json, campaign_duels
from dueling.puzzles.models import Attempt, Puzzle, Search
from dueling.puzzles.stock import stock
from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_as_seen

Outcome = Attempt.Outcome
# So many more solved than given up, and the next puzzle is a turn longer.
_SOLVES_A_STEP = 3
_WEEK = 7


@dataclass(frozen=True)
class SeenPuzzle:
    """A puzzle, with its viewer's cards for it and how they have done."""

    puzzle: Puzzle
    cards: Mapping[str, Json]
    outcome: str = ""

    @property
    def is_solved(self) -> bool:
        return self.outcome in (Outcome.SOLVED, Outcome.HELPED)

    @property
    def is_finished(self) -> bool:
        return self.is_solved or self.outcome == Outcome.SHOWN

    @property
    def outcome_label(self) -> str:
        return Outcome(self.outcome).label if self.outcome else ""


def visible_puzzles(viewer: Viewer) -> list[SeenPuzzle]:
    """The campaign's own, newest first, and then the stock."""
    rows = _rows(viewer.campaign).defer("problem", "solution")
    outcomes = dict(Attempt.objects.filter(member=viewer.member).values_list("puzzle", "outcome"))
    return _seen([*rows, *stock()], formulas_as_seen(viewer), outcomes)


def get_puzzle(viewer: Viewer, puzzle_id: UUID) -> SeenPuzzle:
    stocked = [puzzle for puzzle in stock() if puzzle.uuid == puzzle_id]
    puzzles = stocked or _rows(viewer.campaign).filter(uuid=puzzle_id)
    attempts = Attempt.objects.filter(member=viewer.member, puzzle=puzzle_id)
    outcomes = dict(attempts.values_list("puzzle", "outcome"))
    for seen in _seen(puzzles, formulas_as_seen(viewer), outcomes):
        return seen
    raise NotFound("puzzle")


def next_puzzle(puzzles: Sequence[SeenPuzzle], after: UUID | None = None) -> SeenPuzzle | None:
    """The unfinished one that best suits how their viewer has done, passing over `after`."""
    lead = sum(each.is_solved - (each.outcome == Outcome.SHOWN) for each in puzzles)
    length = 1 + max(0, lead) // _SOLVES_A_STEP
    unfinished = (each for each in puzzles if not each.is_finished and each.puzzle.uuid != after)
    return min(unfinished, key=lambda each: abs(each.puzzle.mate_in - length), default=None)


def daily_puzzle(campaign: Campaign) -> SeenPuzzle | None:
    """Today's, of common formulas. It is never from a duel, which could be reopened."""
    rows = Puzzle.objects.filter(campaign=campaign, is_of_commons=True, duel=None)
    commons = campaign.formulas.filter(Formula.COMMON)
    puzzles = _seen([*stock(), *rows.defer("problem", "solution").order_by("id")], commons, {})
    today, zone = campaign.today, ZoneInfo(campaign.time_zone)

    def is_older(puzzle: Puzzle) -> bool:
        return puzzle.pk is None or puzzle.found_at.astimezone(zone).date() < today

    def lot(seen: SeenPuzzle) -> tuple[bool, bytes]:
        # Each has its day of the week, and draws a lot that no other's coming or going changes.
        key = seen.puzzle.uuid
        return key.int % _WEEK != today.weekday(), sha256(f"{key} {today}".encode()).digest()

    older = [each for each in puzzles if is_older(each.puzzle)]
    return min(older or puzzles[:1], key=lot, default=None)


def own_search(viewer: Viewer) -> Search | None:
    return Search.objects.filter(member=viewer.member).defer("commons", "rarer").first()


def _rows(campaign: Campaign) -> QuerySet[Puzzle]:
    """One from a duel is withheld while that is reopened."""
    finished = campaign_duels(campaign, running=False).values("pk")
    return Puzzle.objects.filter(Q(duel=None) | Q(duel__in=finished), campaign=campaign)


def _seen(
    puzzles: Iterable[Puzzle], formulas: Iterable[Formula], outcomes: Mapping[UUID, str]
) -> list[SeenPuzzle]:
    """Keep the puzzles whose proofs hold for these formulas."""
    cards = {formula.code: formula.card() for formula in formulas}
    return [
        SeenPuzzle(
            puzzle,
            {code: card for code, card in cards.items() if code in puzzle.needs},
            outcomes.get(puzzle.uuid, ""),
        )
        for puzzle in puzzles
        if all(
            code in cards and need.items() <= cards[code].items()
            for code, need in puzzle.needs.items()
        )
    ]
