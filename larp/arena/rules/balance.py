"""Self-play. Each study lays out its bouts from a seed, and reads win rates from their winners."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count, product
from random import Random

from larp.arena.rules import boards, bogles, classic, engine, legal, modes
from larp.arena.rules.actions import BattleAction
from larp.arena.rules.bogle_types import BogleType
from larp.arena.rules.cards import Card
from larp.arena.rules.opponent import choose_action
from larp.arena.rules.opponent.deployment import build_team, draw_levels
from larp.arena.rules.settings import Settings
from larp.arena.rules.state import Battle, Setup, Team
from larp.arena.rules.teams import home_size
from larp.base.selfplay.pool import Progress, play_all
from larp.base.selfplay.statistics import Estimate, mean_score
from larp.base.tabletop.dice import Dice

Rows = tuple[str, ...]
# Fighters, and the rows that their score counts towards.
Entrant = tuple[Sequence[Card], Rows]


@dataclass(frozen=True)
class Bout:
    setup: Setup
    seed: str
    # For each side, the rows of the report that its score counts towards.
    rows: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    # A side that plays at random, where the opponent is not to play both.
    random_side: int | None = None


def random_action(battle: Battle, rng: Random) -> BattleAction:
    """Draw a legal action: its kind first, or the many moves would crowd out the attacks."""
    actions = legal.actions(battle)
    kind = rng.choice(sorted({action.kind for action in actions}))
    return rng.choice([action for action in actions if action.kind == kind])


def fight(bout: Bout) -> Battle:
    choices, rolls = Random(f"{bout.seed} choices"), Random(f"{bout.seed} dice")
    battle, _ = engine.start(bout.setup, Dice(generator=rolls), tell=False)
    while battle.side is not None:
        choose = random_action if battle.side == bout.random_side else choose_action
        action = choose(battle, choices)
        engine.apply(battle, battle.side, action, Dice(generator=rolls), tell=False)
    return battle


def winner(bout: Bout) -> int | None:
    outcome = fight(bout).outcome
    return None if outcome is None else outcome.winner


@dataclass(frozen=True)
class Figures:
    """What is on trial: the house numbers, and any types that a campaign has added."""

    settings: Settings
    added_types: tuple[BogleType, ...] = ()

    @property
    def types(self) -> list[BogleType]:
        return [*bogles.types(self.settings).values(), *self.added_types]

    @property
    def board(self) -> boards.Board:
        return boards.boards(self.settings)["open"]

    @property
    def room(self) -> int:
        return home_size(self.board)


@dataclass(frozen=True)
class Rate:
    name: str
    battles: int
    # A draw counts a half.
    score: Estimate


def _deathmatch(figures: Figures, rules: str, budget: int, one: Entrant, other: Entrant) -> Bout:
    teams = Team("One", tuple(one[0])), Team("Other", tuple(other[0]))
    setup = Setup(teams, figures.board, rules=rules, budget=budget, settings=figures.settings)
    return Bout(setup, "", (one[1], other[1]))


def _types(figures: Figures, luck: Random) -> Iterator[Bout]:
    """Bouts in which each type meets each other, in teams of the same levels."""
    budget = figures.settings.budget
    for pair in combinations(figures.types, 2):
        levels = draw_levels(budget, figures.room, luck)
        teams = [([bogles.card(kind, each) for each in levels], (kind.name,)) for kind in pair]
        yield _deathmatch(figures, "bogle", budget, *teams)


def _levels(figures: Figures, luck: Random) -> Iterator[Bout]:
    """Bouts between each two levels, at the most points that both can field exactly."""
    for low, high in combinations(bogles.LEVELS, 2):
        step = low * high
        points = max(step, min(figures.settings.budget, low * figures.room) // step * step)
        kinds = luck.sample(figures.types, len(figures.types)) * points
        teams = [
            ([bogles.card(kind, level) for kind in kinds[: points // level]], (f"Level {level}",))
            for level in (low, high)
        ]
        yield _deathmatch(figures, "bogle", points, *teams)


def _ready_mades(figures: Figures, luck: Random) -> Iterator[Bout]:
    """Every way to share the Classic ready-mades between two equal teams."""
    pool = classic.ready_made(figures.settings)
    size = min(figures.settings.classic_team, len(pool) // 2)
    for chosen in combinations(pool, size):
        rest = luck.sample([card for card in pool if card not in chosen], size)
        teams = [(cards, tuple(card.name for card in cards)) for cards in (chosen, rest)]
        yield _deathmatch(figures, "classic", figures.settings.budget, *teams)


def _against_random(figures: Figures, luck: Random) -> Iterator[Bout]:
    """Bouts against random play, with equal teams, on a board that is drawn by lot."""
    settings = figures.settings
    for rules, mode in product(modes.RULES, modes.MODES):
        board = luck.choice(list(boards.boards(settings).values()))
        budget = settings.budget
        team = build_team(
            "One", luck, rules=rules, board=board, budget=budget, is_draft=False, settings=settings
        )
        teams = team, replace(team, name="Other")
        setup = Setup(teams, board, rules=rules, mode=mode, budget=budget, settings=settings)
        yield Bout(setup, "", ((f"{modes.RULES[rules]}, {modes.MODES[mode]}",), ()), random_side=1)


@dataclass(frozen=True)
class Study:
    title: str
    heading: str
    # One bout for each pairing.
    lay_out: Callable[[Figures, Random], Iterator[Bout]]


STUDIES = {
    "types": Study("Each type against the field", "Type", _types),
    "levels": Study("Each level against the others", "Level", _levels),
    "classic": Study("Teams of Classic ready-mades", "Ready-made", _ready_mades),
    "opponent": Study("The computer against random play", "Rules and mode", _against_random),
}


def _swapped(bout: Bout) -> Bout:
    one, other = bout.setup.teams
    return replace(
        bout,
        setup=replace(bout.setup, teams=(other, one)),
        rows=(bout.rows[1], bout.rows[0]),
        random_side=None if bout.random_side is None else 1 - bout.random_side,
    )


def bouts_of(study: str, figures: Figures, battles: int, seed: int) -> list[Bout]:
    """A study's bouts, at least `battles`: each pairing equally often, and from both sides."""
    bouts: list[Bout] = []
    for lap in count():
        if len(bouts) >= battles:
            break
        for bout in STUDIES[study].lay_out(figures, Random(f"{seed} {study} {lap}")):
            bouts += bout, _swapped(bout)
    return [replace(bout, seed=f"{seed} {study} {number}") for number, bout in enumerate(bouts)]


def rates(bouts: Sequence[Bout], winners: Sequence[int | None]) -> list[Rate]:
    scores: dict[str, list[float]] = {}
    for bout, won in zip(bouts, winners, strict=True):
        for side, rows in enumerate(bout.rows):
            for row in rows:
                scores.setdefault(row, []).append(0.5 if won is None else float(won == side))
    return [Rate(name, len(each), mean_score(each)) for name, each in scores.items()]


def measure(
    bouts: Sequence[Bout], *, workers: int | None = None, on_progress: Progress = lambda *_: True
) -> list[Rate]:
    """Play the bouts and return their win rates, or none if `on_progress` returned False."""
    winners = play_all(winner, bouts, workers, on_progress)
    return [] if winners is None else rates(bouts, winners)
