from larp.arena.rules import house, odds
from larp.arena.rules.cards import damage_text
from larp.base.tabletop.display import Chance
from larp.base.tabletop.distributions import at_least, gather
from larp.base.tabletop.fields import Flag, Number, Values
from larp.site.odds.calculator.questions import Answer, Chart, Game, Question, among


def _attack(values: Values, settings: Values) -> Answer:
    dice, against, fortune = values["dice"], values["vs"], values["fortune"]
    first = odds.hits(dice, against, settings["roll_ups"], fortune=fortune)
    plain = odds.hits(dice, against, settings["roll_ups"])
    neither = (1 - first) * (1 - plain)
    # Fortune is still in hand for the second attack only if the first did not need it.
    both = plain * first + (first - plain) * plain
    hits = gather([(0, neither), (1, 1 - neither - both), (2, both)])
    return Answer(
        [
            Chance(f"Attack {dice} hits Defence {against}{' with Fortune' * fortune}", first),
            Chance("At least one of two attacks hits", 1 - neither),
        ],
        [Chart("Hits from two attacks", hits, 1, {0: "Neither", 1: "One", 2: "Both"})],
    )


def _damage(values: Values, settings: Values) -> Answer:
    dice, need, armour = values["dice"], values["reach"], values["armour"]
    roll_ups = settings["roll_ups"] * values["roll_up"]
    dealt = odds.damage(dice, roll_ups, armour, settings["least_damage"])
    event = f"{damage_text(dice, values['roll_up'])} deals {need} or more"
    event += f" through armour {armour}" * (armour > 0)
    return Answer([Chance(event, at_least(dealt, need))], [Chart("Damage", dealt, need)])


def _dice(name: str, label: str) -> Number:
    return Number(name, label, 1, odds.MOST_DICE)


GAME = Game(
    "arena",
    "Arena",
    [
        Question(
            "attack",
            "Attack",
            [
                _dice("dice", "Attack dice"),
                _dice("vs", "Defence dice"),
                Flag("fortune", "Fortune: the first miss is rolled again"),
            ],
            {"dice": 3, "vs": 2},
            _attack,
        ),
        Question(
            "damage",
            "Damage",
            [
                _dice("dice", "Damage dice"),
                Number("reach", "Least damage", 1, 500),
                Flag("roll_up", "Its 6s roll up, as in 2d6!"),
                Number("armour", "Stopped by armour or Stone", default=0),
            ],
            {"dice": 2, "reach": 9},
            _damage,
        ),
    ],
    among(house.FIELDS, "roll_ups", "least_damage"),
)
