"""Ratings from a run of results, by openskill's Plackett-Luce model with its own defaults."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib import import_module
from typing import NamedTuple

STARTING_RATING = 1500
# A rating is provisional until it rests on this many duels.
SETTLED_AFTER = 5

_MU, _SIGMA = 25.0, 25.0 / 3
_POINTS_PER_MU = 40
_PLACES = {"white": (0, 1), "black": (1, 0), "": (0, 0)}
_STRETCH = 50


# The pks of a ranked duel, of White and of Black, and the side that won, which is empty for a draw.
Result = tuple[int, int, int, str]


class Skill(NamedTuple):
    mu: float = _MU
    sigma: float = _SIGMA
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def rating(self) -> int:
        # The mean alone. With the doubt taken off, a rating could rise by a loss.
        return STARTING_RATING + round((self.mu - _MU) * _POINTS_PER_MU)

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def is_provisional(self) -> bool:
        return self.played < SETTLED_AFTER


# By character, each of their duels, with the skill that it left them.
Steps = Mapping[int, Sequence[tuple[int, Skill]]]


@dataclass(frozen=True, eq=False)
class Ratings:
    """Everyone's skill after a run of results. These are shared, so never change one."""

    skills: Mapping[int, Skill]
    stretches: Sequence[Steps]

    @cached_property
    def points(self) -> Mapping[int, int]:
        return {character: skill.rating for character, skill in self.skills.items()}

    @cached_property
    def best_first(self) -> Sequence[int]:
        return sorted(self.points, key=self.points.__getitem__, reverse=True)

    def count_above(self, points: int) -> int:
        return bisect_left(self.best_first, -points, key=lambda each: -self.points[each])

    def history(self, character: int) -> list[tuple[int, Skill]]:
        """Every duel of theirs, oldest first, with the skill that it left them."""
        return [step for steps in self.stretches for step in steps.get(character, ())]


@dataclass(eq=False)
class _Stretch:
    """What some results did. It holds only their duelists, so memory grows with the duels alone."""

    steps: Steps = field(default_factory=dict)


def rate(results: Sequence[Result]) -> Ratings:
    skills: dict[int, Skill] = {}
    stretch, stretches = None, []
    for start in range(0, len(results), _STRETCH):
        some = tuple(results[start : start + _STRETCH])
        stretch = _stretch_after(stretch, some)
        stretch.steps = stretch.steps or _play(dict(skills), some)
        skills |= {character: steps[-1][1] for character, steps in stretch.steps.items()}
        stretches.append(stretch.steps)
    return Ratings(skills, stretches)


# Cached by all that went before, so a new result costs one stretch and a changed one is not missed.
@lru_cache(maxsize=2048)
def _stretch_after(earlier: _Stretch | None, results: tuple[Result, ...]) -> _Stretch:
    return _Stretch()


def _play(skills: dict[int, Skill], results: Sequence[Result]) -> Steps:
    # Loaded here, so that the site starts without it.
    model = import_module("openskill.models").PlackettLuce(mu=_MU, sigma=_SIGMA)
    steps: dict[int, list[tuple[int, Skill]]] = {}
    for duel, white, black, winner in results:
        before = [skills.get(each, Skill()) for each in (white, black)]
        places = _PLACES[winner]
        teams = model.rate([[model.rating(s.mu, s.sigma)] for s in before], ranks=list(places))
        for character, old, (new,), place in zip(
            (white, black), before, teams, places, strict=True
        ):
            skills[character] = Skill(
                new.mu,
                new.sigma,
                wins=old.wins + (winner != "" and place == 0),
                draws=old.draws + (winner == ""),
                losses=old.losses + place,
            )
            steps.setdefault(character, []).append((duel, skills[character]))
    return steps
