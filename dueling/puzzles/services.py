"""What a solver does that is remembered. None of it is audited: it is theirs alone."""

import random
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from dueling.fair_play import require_no_real_duel
from dueling.puzzles import searching
from dueling.puzzles.models import Attempt, Puzzle, Search
from dueling.puzzles.queries import Outcome, get_puzzle, visible_puzzles
from dueling.thinking.threads import thinkers
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.queries import formulas_as_seen

# How many one search looks for, and how many of the campaign's own are kept ready for a solver.
BATCH = 5
MOST_UNFINISHED = 100
MOST_PUZZLES = 5000
# Of the common formulas, and of the rest, as many as one search plays with.
_SAMPLE = 12


@writing()
def note_help(viewer: Viewer, puzzle: Puzzle) -> Attempt:
    """Remember a hint or a wrong action, unless the puzzle was finished before."""
    return _note(viewer, puzzle, {"": Outcome.BEGUN})


@writing()
def note_solved(viewer: Viewer, puzzle: Puzzle) -> Attempt:
    changes = {"": Outcome.SOLVED, Outcome.BEGUN: Outcome.HELPED, Outcome.SHOWN: Outcome.HELPED}
    attempt = _note(viewer, puzzle, changes)
    _keep_some_ready(viewer)
    return attempt


@writing()
def note_given_up(viewer: Viewer, puzzle: Puzzle) -> Attempt:
    attempt = _note(viewer, puzzle, {"": Outcome.SHOWN, Outcome.BEGUN: Outcome.SHOWN})
    _keep_some_ready(viewer)
    return attempt


@writing()
def find_more(viewer: Viewer) -> Search:
    """Have the engine look for more, with the formulas that the viewer knows."""
    require_no_real_duel(viewer.member)
    if sum(not each.is_finished for each in visible_puzzles(viewer)) >= MOST_UNFINISHED:
        message = f"You have {MOST_UNFINISHED} puzzles waiting. Finish some of those first."
        raise Conflict("enough_puzzles", message)
    if _is_full(viewer):
        raise Conflict("too_many_puzzles", f"A campaign keeps at most {MOST_PUZZLES} puzzles.")
    return _search(viewer, BATCH)


def _note(viewer: Viewer, puzzle: Puzzle, changes: dict[str, Outcome]) -> Attempt:
    require_no_real_duel(viewer.member)
    before = get_puzzle(viewer, puzzle.uuid).outcome
    attempt, _ = Attempt.objects.update_or_create(
        member=viewer.member, puzzle=puzzle.uuid, defaults={"outcome": changes.get(before, before)}
    )
    return attempt


def _keep_some_ready(viewer: Viewer) -> None:
    own = (each for each in visible_puzzles(viewer) if each.puzzle.pk)
    wanted = max(0, BATCH - sum(not each.is_finished for each in own))
    if (wanted or searching.unsearched_duels(viewer.campaign).exists()) and not _is_full(viewer):
        _search(viewer, wanted)


def _is_full(viewer: Viewer) -> bool:
    return Puzzle.objects.filter(campaign=viewer.campaign).count() >= MOST_PUZZLES


def _search(viewer: Viewer, wanted: int) -> Search:
    search = Search.objects.filter(member=viewer.member).first() or Search(member=viewer.member)
    formulas = formulas_as_seen(viewer)
    search.commons = _sample([each for each in formulas if each.is_common])
    search.rarer = _sample([each for each in formulas if not each.is_common])
    search.wanted = max(wanted, search.wanted if search.due_at else 0)
    search.steps_left = searching.MOST_STEPS
    search.due_at = search.due_at or timezone.now()
    search.save()
    transaction.on_commit(thinkers.wake)
    return search


def _sample(formulas: Sequence[Formula]) -> dict[str, dict[str, Any]]:
    return {
        each.code: {"movement": each.movement, "cost": each.cost, "limit": each.limit}
        for each in random.sample(formulas, min(_SAMPLE, len(formulas)))
    }
