"""Questions that self-play answers, with no Django. docs/balance.md has the method.

Each lays out bouts from its seed, between armies that are drawn by lot, and reads an answer from
their outcomes.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import chess

from dueling import rules
from dueling.appraisal.cost import worth
from dueling.engine.levels import Skill
from dueling.engine.material import material
from dueling.engine.player import act
from dueling.rules.state import DuelState
from dueling.rules.status import Status
from larp.base.selfplay.pool import Progress, play_all
from larp.base.selfplay.statistics import even_point, mean_score

Army = tuple[rules.Formula, ...]
MOST_PLIES = 120
# Leads in hundredths of a bone: one that ends a game at once, and one that wins at the last ply.
_CRUSHING, _WINNING = 800, 400
_DRAWS = 4

LEAST_GAMES = 20
# A middling ritualist's bones.
POOL = 20
GAPS = (0, 3, 6, 10, 14)
_QUICK_PLIES = 20
_EVEN = Skill(depth=2, noise=20, nodes=4000, breadth=6)
_BETTER, _WORSE = Skill(depth=3, noise=20, nodes=8000), Skill(depth=1, noise=20, nodes=2000)
Report = dict[str, Any]


@dataclass(frozen=True)
class Bout:
    """One game to play. Pairs are White's, then Black's. Both may promote within `grimoire`."""

    tradition: rules.Tradition
    grimoire: Army
    armies: tuple[Army, Army]
    skills: tuple[Skill, Skill]
    seed: int
    most_plies: int = MOST_PLIES


@dataclass(frozen=True)
class BoutOutcome:
    white_score: float
    is_mate: bool
    # Of play, after any muster.
    plies: int
    actions: Sequence[rules.Action] = ()


def cost_of(army: Army) -> int:
    return sum(formula.cost for formula in army)


def draw_army(grimoire: Sequence[rules.Formula], pool: int, cap: int, rng: random.Random) -> Army:
    """Of a few random armies, the one that leaves least of the pool unspent."""

    def draw() -> Army:
        army: Army = ()
        while len(army) < cap:
            left = pool - cost_of(army)
            open_to = [f for f in grimoire if f.cost <= left and army.count(f) < f.limit]
            if not open_to:
                break
            army += (rng.choices(open_to, [each.cost + 1 for each in open_to])[0],)
        return army

    return max((draw() for _ in range(_DRAWS)), key=cost_of)


def play(bout: Bout) -> BoutOutcome:
    """Play a bout. One that runs its length, or in which a side is crushed, goes by material."""
    white, black = (duelist_with(bout.grimoire, army) for army in bout.armies)
    setup = rules.Setup(bout.tradition, white, black)
    duel, rng = rules.Duel(setup), random.Random(bout.seed)
    codes = {formula.code for formula in bout.grimoire}
    leads: list[int] = []
    actions: list[rules.Action] = []
    while not duel.is_over:
        if not duel.position.muster:
            state = DuelState(setup, duel.position)
            leads.append(material(state, chess.WHITE) - material(state, chess.BLACK))
            if len(leads) > bout.most_plies or _is_crushed(leads):
                score = 0.5 if abs(leads[-1]) < _WINNING else float(leads[-1] > 0)
                return BoutOutcome(score, False, len(leads) - 1, actions)
        actions.append(act(duel, bout.skills[not duel.to_act], rng, codes))
        duel.push(actions[-1])
    score = 0.5 if duel.winner is None else float(duel.winner)
    return BoutOutcome(score, duel.status == Status.CHECKMATE, len(leads), actions)


def _is_crushed(leads: list[int]) -> bool:
    """Whether one side has won a crushing lead in play, and kept it."""
    sign = 1 if leads[-1] > 0 else -1
    needed = max(_CRUSHING, sign * leads[0] + _CRUSHING * 2 // 3)
    return len(leads) > 20 and all(sign * lead >= needed for lead in leads[-4:])


def duelist_with(grimoire: Army, army: Army) -> rules.Duelist:
    """One who can cast just that army, and promote within the grimoire."""
    copies = Counter(formula.code for formula in army)
    return rules.Duelist(
        cost_of(army), {f.code: replace(f, limit=copies[f.code]) for f in grimoire}
    )


@dataclass(frozen=True)
class _BaseExperiment:
    grimoire: Army
    tradition: rules.Tradition
    games: int
    seed: int
    _: KW_ONLY
    most_plies: int = MOST_PLIES

    def __post_init__(self) -> None:
        if self.games < LEAST_GAMES:
            raise ValueError(f"play at least {LEAST_GAMES} games")
        if not self.grimoire:
            raise ValueError("there must be a formula to summon")

    def _lots(self) -> Iterator[tuple[int, random.Random]]:
        """Each game's number and generator.

        Pairs draw the same armies, so each plays both colours.
        """
        for game in range(self.games):
            yield game, random.Random(f"{self.seed} {game // 2}")

    def _army(self, grimoire: Army, bones: int, rng: random.Random, taken: int = 0) -> Army:
        pool = max(0, bones + self.tradition.base_pool)
        return draw_army(grimoire, pool, self.tradition.cap - taken, rng)

    def _bout(
        self, game: int, grimoire: Army, armies: Sequence[Army], skills: Sequence[Skill] = ()
    ) -> Bout:
        """Lay out a game. The first army and skill are White's if it is even, else Black's."""
        white, black, skills = game % 2, 1 - game % 2, skills or (_EVEN, _EVEN)
        sides = (armies[white], armies[black]), (skills[white], skills[black])
        return Bout(self.tradition, grimoire, *sides, self.seed * 100_003 + game, self.most_plies)


def _first_scores(outcomes: Sequence[BoutOutcome]) -> list[float]:
    return [abs(game % 2 - outcome.white_score) for game, outcome in enumerate(outcomes)]


@dataclass(frozen=True)
class Worth(_BaseExperiment):
    """One side is given the formula, and the other more bones. How many make it even?"""

    formula: rules.Formula

    @property
    def copies(self) -> int:
        """How many of the formula to give.

        Two double the effect, but giants would fill the pool.
        """
        is_small = worth(self.formula.movement) < 9
        return min(2 if is_small else 1, self.formula.limit or 1, self.tradition.cap)

    def bouts(self) -> list[Bout]:
        # Its price has no part in the games.
        guess = round(worth(self.formula.movement))
        subject = replace(self.formula, cost=guess)
        others = tuple(each for each in self.grimoire if each.code != subject.code)
        given, bouts = (subject,) * self.copies, []
        for game, rng in self._lots():
            own = max(6, POOL + 2 - cost_of(given))
            rivals = own + cost_of(given) + rng.randint(-7, 7)
            first = given + self._army(others, own, rng, taken=self.copies)
            armies = first, self._army(others, rivals, rng)
            bouts.append(self._bout(game, (subject, *others), armies))
        return bouts

    def report(self, outcomes: Sequence[BoutOutcome]) -> Report:
        samples = []
        for game, (bout, score) in enumerate(
            zip(self.bouts(), _first_scores(outcomes), strict=True)
        ):
            own, rival = bout.armies[game % 2][self.copies :], bout.armies[1 - game % 2]
            samples.append((cost_of(rival) - cost_of(own), 1 - score))
        even = even_point(samples, random.Random(self.seed)) if self.copies else None
        each = even and {name: round(bones / self.copies, 2) for name, bones in even.items()}
        return {"games": self.games, "worth": each}


@dataclass(frozen=True)
class Edge(_BaseExperiment):
    """With equal pools and equal skill, what does White score?"""

    def bouts(self) -> list[Bout]:
        bouts = []
        for game, rng in self._lots():
            bones = rng.randint(POOL - 6, POOL + 8)
            armies = [self._army(self.grimoire, bones, rng) for _ in range(2)]
            bouts.append(self._bout(game, self.grimoire, armies))
        return bouts

    def report(self, outcomes: Sequence[BoutOutcome]) -> Report:
        scores = [outcome.white_score for outcome in outcomes]
        return {
            "games": self.games,
            "white_score": mean_score(scores),
            "wins": scores.count(1),
            "draws": scores.count(0.5),
            "losses": scores.count(0),
            "quick_mates": sum(each.is_mate and each.plies <= _QUICK_PLIES for each in outcomes),
        }


@dataclass(frozen=True)
class Gap(_BaseExperiment):
    """What does the side with fewer bones score, when it is as skilled, and when it is more?"""

    @staticmethod
    def _point(game: int) -> tuple[int, str]:
        skill, place = divmod(game // 2 % (2 * len(GAPS)), len(GAPS))
        return GAPS[place], ("equal", "better")[skill]

    def bouts(self) -> list[Bout]:
        bouts = []
        for game, rng in self._lots():
            gap, skill = self._point(game)
            armies = [self._army(self.grimoire, POOL - 4 + more, rng) for more in (0, gap)]
            skills = (_BETTER, _WORSE) if skill == "better" else ()
            bouts.append(self._bout(game, self.grimoire, armies, skills))
        return bouts

    def report(self, outcomes: Sequence[BoutOutcome]) -> Report:
        scores: dict[tuple[int, str], list[float]] = {}
        for game, score in enumerate(_first_scores(outcomes)):
            scores.setdefault(self._point(game), []).append(score)
        points = [
            {"gap": gap, "skill": skill, "games": len(each), "score": mean_score(each)}
            for (gap, skill), each in scores.items()
        ]
        return {"games": self.games, "points": points}


Experiment = Worth | Edge | Gap


def run(
    experiment: Experiment, *, workers: int | None = None, on_progress: Progress = lambda *_: True
) -> Report | None:
    """Play an experiment and report, or return None once `on_progress(done, total)` is False.

    The report depends on the experiment alone. With one worker it is played in this process.
    """
    outcomes = play_all(play, experiment.bouts(), workers, on_progress)
    return None if outcomes is None else experiment.report(outcomes)
