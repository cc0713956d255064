from larp.base.tabletop.display import Chance
from larp.base.tabletop.distributions import at_least, gather
from larp.base.tabletop.fields import Number, Text, Values
from larp.scenes.rules.mage_blade import odds
from larp.scenes.rules.mage_blade.house import SETTINGS
from larp.site.odds.calculator.notation import read_numbers
from larp.site.odds.calculator.questions import Answer, Chart, Game, Question, among

_LEAST_TN, _MOST_TN = -20, 60
_GRADES = {-1: "Failed", 0: "Thin", 1: "Solid", 2: "Strong", 3: "Outstanding"}
_CHARTED_ROLLS = 12


def _task(values: Values, settings: Values) -> Answer:
    tn, by, perk = values["tn"], values["by"], settings["perk_margin"]
    return Answer(
        [
            Chance(f"TN {tn} succeeds" + f" by {by} or more" * (by > 0), odds.succeeds(tn, by)),
            Chance(f"It earns a perk (margin {perk} or more)", odds.succeeds(tn, perk)),
        ],
        [Chart("Margin", odds.margins(tn), by)],
    )


def _strike(values: Values, settings: Values) -> Answer:
    tn, defence, by = values["tn"], values["vs"], values["by"]
    adds, least = settings["failed_defence_adds"], settings["least_net"]
    nets = odds.nets(tn, defence, failed_defence_adds=adds, least_net=least)
    event = f"Attack {tn} hits defence {defence}" + f" with net {by} or more" * (by > 0)
    return Answer(
        [
            Chance(event, at_least(nets, by)),
            Chance("The reaction works", odds.reaction_works(tn, defence, least_net=least)),
        ],
        [Chart("Net", nets, by, note="Misses are left out.")],
    )


def _extended(values: Values, settings: Values) -> Answer:
    tn, goal, rolls = values["tn"], values["goal"], values["rolls"]
    ending = odds.extended(tn, goal, rolls or None)
    when = f"by roll {rolls}" if rolls else "in the end"
    wins = odds.winning_rolls(tn, goal, rolls or _CHARTED_ROLLS)
    return Answer(
        [
            Chance(f"TN {tn} reaches {goal} {when}", ending.won),
            Chance(f"It fails {when}", ending.failed),
        ],
        [Chart("Winning roll", wins, is_timeline=True, note=_up_to(rolls or _CHARTED_ROLLS))],
    )


def _race(values: Values, settings: Values) -> Answer:
    tn, rival, goal, rounds = values["tn"], values["vs"], values["goal"], values["rolls"]
    wins = odds.winning_rounds(tn, rival, goal, rounds)
    return Answer(
        [
            Chance(f"TN {tn} beats TN {rival} to {goal} by round {rounds}", at_least(wins, 1)),
            Chance("The rival wins by then", odds.race(rival, tn, goal, rounds)),
        ],
        [Chart("Winning round", wins, is_timeline=True, note=_up_to(rounds))],
    )


def _up_to(last: int) -> str:
    return f"Only wins are shown, from 1 to {last}."


def _complex(values: Values, settings: Values) -> Answer:
    tns, reach = read_numbers(values["tns"], "tns", least=_LEAST_TN, most=_MOST_TN), values["reach"]
    totals = odds.complex_totals(tns)
    factor, width = settings["grade_factor"], settings["grade_width"]
    grades = gather(
        (max(-1, min(factor * total // len(tns) // width, 3)), chance)
        for total, chance in totals.items()
    )
    better = [
        Chance(name + " or better" * (grade < 3), at_least(grades, grade))
        for grade, name in _GRADES.items()
        if grade >= 0
    ]
    return Answer(
        [Chance(f"The margins total {reach} or more", at_least(totals, reach)), *better],
        [Chart("Total", totals, reach), Chart("Grade", grades, names=_GRADES)],
    )


def _initiative(values: Values, settings: Values) -> Answer:
    found, wanted = odds.actions(values["sum"]), values["actions"]
    event = f"A sum of {values['sum']} gets {wanted} or more actions"
    return Answer([Chance(event, at_least(found, wanted))], [Chart("Actions", found, wanted)])


def _tn(name: str, label: str) -> Number:
    return Number(name, label, least=_LEAST_TN, most=_MOST_TN)


_TN = _tn("tn", "Target number")

GAME = Game(
    "mage-blade",
    "Mage Blade",
    [
        Question(
            "task",
            "Simple task",
            [_TN, Number("by", "Least margin", default=0, help="Or an unopposed attack's net.")],
            {"tn": 13},
            _task,
        ),
        Question(
            "strike",
            "Strike",
            [_tn("tn", "Attack TN"), _tn("vs", "Defence TN"), Number("by", "Least net", default=0)],
            {"tn": 14, "vs": 12},
            _strike,
        ),
        Question(
            "extended",
            "Extended task",
            [
                _TN,
                Number("goal", "Goal", 1, odds.LARGEST_GOAL),
                Number("rolls", "Most rolls", 0, odds.MOST_ROLLS, 0, help="0 for no limit."),
            ],
            {"tn": 14, "goal": 15},
            _extended,
        ),
        Question(
            "race",
            "Race",
            [
                _TN,
                _tn("vs", "Rival's TN"),
                Number("goal", "Goal", 1, odds.LARGEST_RACE_GOAL),
                Number("rolls", "Most rounds", 1, odds.LONGEST_RACE, odds.LONGEST_RACE),
            ],
            {"tn": 14, "vs": 12, "goal": 15},
            _race,
            is_long=lambda values: True,
        ),
        Question(
            "complex",
            "Complex task",
            [
                Text("tns", "Target numbers", is_required=True, help="Like 15,12,13."),
                Number("reach", "Least total", -999, 999),
            ],
            {"tns": "15,12,13", "reach": 5},
            _complex,
        ),
        Question(
            "initiative",
            "Initiative",
            [Number("sum", "Fire or Air sum", 0, 60), Number("actions", "Least actions", 1, 8)],
            {"sum": 15, "actions": 3},
            _initiative,
        ),
    ],
    among(
        SETTINGS, "failed_defence_adds", "least_net", "perk_margin", "grade_factor", "grade_width"
    ),
)
