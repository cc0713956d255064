"""Which of the calculator's games a campaign is offered, and under what settings."""

from dataclasses import dataclass

from larp.campaigns.viewer import Viewer
from larp.core.refusals import NotFound
from larp.tabletop.calculator.games import GAMES
from larp.tabletop.calculator.questions import Answer, Game, Question
from larp.tabletop.fields import Values, clean
from larp.tabletop.systems import SYSTEMS
from larp.traits.playing import refusing
from larp.traits.rulesets import systems_on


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
    def ask(self, question: Question, values: Values) -> Answer:
        return question.ask(values, self.settings)


def calculators_for(viewer: Viewer) -> list[Calculator]:
    """A game that is no scene system has no switch: it is offered beside any that is on."""
    played = {rules.key: rules.settings for rules in systems_on(viewer.campaign)}
    return [
        Calculator(game, {each.name: settings[each.name] for each in game.settings})
        for key, game in GAMES.items()
        if key in played or (played and key not in SYSTEMS)
        for settings in [played.get(key) or clean(game.settings, {})]
    ]


def get_calculator(calculators: list[Calculator], key: str) -> Calculator:
    for calculator in calculators:
        if calculator.game.key == key:
            return calculator
    raise NotFound("dice system")
