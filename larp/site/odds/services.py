"""Which of the calculator's games a campaign is offered, and under what settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import thread_time

from larp.arena.stables.house import arena_settings
from larp.base.rate_limits import Allowance
from larp.base.refusals import NotFound
from larp.base.tabletop.fields import Values, clean
from larp.base.tabletop.refusals import refusing
from larp.campaign.campaigns.viewer import Viewer
from larp.scenes.traits.rulesets import systems_on
from larp.site.odds.calculator.games import GAMES
from larp.site.odds.calculator.questions import Answer, Game, Question

# In seconds of the processor. The deposit is about what the largest question takes.
COUNTING = Allowance(10, 10 / 60, "That is a lot of counting. Wait a minute, and ask again.")
_DEPOSIT = 1


@contextmanager
def _metered(viewer: Viewer) -> Iterator[None]:
    """Scenes share the CPU and icepool's lock. The deposit limits questions asked at once."""
    asker = viewer.member.uuid
    COUNTING.require_some(asker)
    COUNTING.charge(asker, _DEPOSIT)
    started = thread_time()
    try:
        yield
    finally:
        COUNTING.charge(asker, thread_time() - started - _DEPOSIT)


@dataclass(frozen=True)
class Calculator:
    game: Game
    settings: Values

    def get_question(self, key: str) -> Question:
        for question in self.game.questions:
            if question.key == key:
                return question
        raise NotFound("question")

    @refusing()
    def is_long(self, question: Question, values: Values) -> bool:
        return question.is_long(clean(question.fields, values))

    @refusing()
    def ask(self, viewer: Viewer, question: Question, values: Values) -> Answer:
        with _metered(viewer):
            return question.ask(values, self.settings)


def calculators_for(viewer: Viewer) -> list[Calculator]:
    """The games that the campaign has switched on."""
    played = {rules.key: rules.settings for rules in systems_on(viewer.campaign)}
    if viewer.campaign.arena_is_on:
        played["arena"] = vars(arena_settings(viewer.campaign))
    return [
        Calculator(game, {each.name: played[key][each.name] for each in game.settings})
        for key, game in GAMES.items()
        if key in played
    ]


def get_calculator(calculators: list[Calculator], key: str) -> Calculator:
    for calculator in calculators:
        if calculator.game.key == key:
            return calculator
    raise NotFound("dice system")
