"""The puzzles that every campaign starts with. `scripts.find_puzzles` found them."""

import json
from functools import cache
from importlib import resources

from dueling.puzzles.models import Puzzle


@cache
def stock() -> tuple[Puzzle, ...]:
    """Return them unsaved, shortest first. Like any others, they need their formulas known."""
    lines = resources.files(__package__).joinpath("stock.jsonl").read_text(encoding="utf-8")
    puzzles = (Puzzle.of(json.loads(line), is_of_commons=True) for line in lines.splitlines())
    return tuple(sorted(puzzles, key=lambda puzzle: puzzle.mate_in))
