from larp.base.tabletop.display import Chance
from larp.base.tabletop.distributions import at_least
from larp.base.tabletop.fields import Choice, Number, Option, Text, Values
from larp.scenes.rules.cortex import odds
from larp.scenes.rules.cortex.settings import SETTINGS
from larp.scenes.rules.cortex.steps import EXTRAORDINARY, GONE, PAST, SIZES, read, written
from larp.site.odds.calculator.notation import read_pool
from larp.site.odds.calculator.questions import Answer, Chart, Game, Question, among

_DICE = {sides: f"d{sides}" for sides in SIZES}
_EFFECTS = {GONE: "None", **_DICE, PAST: "Past"}

_QUICK_DICE = 16


def _action(values: Values, settings: Values) -> Answer:
    pool, against, by = _pool(values, "pool"), _pool(values, "vs"), values["by"]
    ties_win = settings["ties"] == "action"
    rules = {
        "keep": values["keep"],
        "against_keep": values["vs_keep"],
        "ones_fail": settings["ones_fail"],
    }
    margins, least = odds.margins(pool, against, **rules), odds.least_margin(ties_win, by)
    stepping = {name: settings[name] for name in ("net_steps", "overwhelm")}
    effects = odds.final_effects(pool, against, ties_win=ties_win, **stepping, **rules)
    event = f"{_written(pool)} succeeds against {_written(against)}"
    ones = "An action of all 1s is left out." if settings["ones_fail"] else ""
    return Answer(
        [
            Chance(event + f" by {by} or more" * (by > 0), at_least(margins, least)),
            Chance("An extraordinary success", at_least(margins, EXTRAORDINARY)),
            Chance("The action shows a 1", odds.shows_a_one(pool)),
        ],
        [
            Chart("Margin", margins, least, note=ones),
            Chart(
                "Final effect",
                effects,
                names=_EFFECTS,
                note="After every step, from none to past d12. Failures are left out.",
            ),
        ],
    )


def _total(values: Values, settings: Values) -> Answer:
    pool, reach, keep = _pool(values, "pool"), values["reach"], values["keep"]
    effect = read(values["effect"])
    event = f"{_written(pool)} totals {reach} or more"
    if effect > SIZES[0]:
        event += f" with an effect of at least d{effect}"
    return Answer(
        [Chance(event, odds.reaches(pool, reach, effect=effect, keep=keep))],
        [
            Chart("Total", odds.totals(pool, keep), reach),
            Chart("Effect die", odds.effects(pool, keep), effect, _DICE),
        ],
    )


def _reaction(values: Values, settings: Values) -> Answer:
    pool, locked, keep = _pool(values, "pool"), values["stop"], values["keep"]
    ties_win = settings["ties"] == "action"
    stops = odds.stops(pool, locked, keep=keep, ties_win=ties_win)
    return Answer(
        [Chance(f"{_written(pool)} stops an action of {locked}", stops)],
        [Chart("Total", odds.totals(pool, keep), locked + ties_win)],
    )


def _opportunities(values: Values, settings: Values) -> Answer:
    pool, wanted = _pool(values, "pool"), values["ones"]
    ones = odds.opportunities(pool)
    event = f"{_written(pool)} shows {'a 1' if wanted == 1 else f'{wanted} or more 1s'}"
    return Answer(
        [Chance(event, at_least(ones, wanted)), Chance("Every die is a 1", odds.all_ones(pool))],
        [Chart("Number of 1s", ones, wanted)],
    )


def _pool(values: Values, name: str) -> list[int]:
    return read_pool(values[name], name, sizes=SIZES, most=odds.MOST_DICE)


def _has_many_dice(values: Values) -> bool:
    pools = [_pool(values, name) for name in ("pool", "vs") if name in values]
    return sum(map(len, pools)) > _QUICK_DICE


def _written(pool: list[int]) -> str:
    return written(pool, largest_first=True)


def _kept(name: str, label: str) -> Number:
    return Number(name, label, least=1, most=odds.MOST_KEPT, default=2)


_POOL = Text("pool", "Dice pool", is_required=True, help="Like d10+2d8+d6.")
_KEEP = _kept("keep", "Dice in the total")

GAME = Game(
    "cortex",
    "Cortex",
    [
        Question(
            "action",
            "Action",
            [
                _POOL,
                Text("vs", "Opposing dice pool", is_required=True),
                _KEEP,
                _kept("vs_keep", "Dice in their total"),
                Number("by", "Least margin", default=0),
            ],
            {"pool": "3d8", "vs": "2d6"},
            _action,
            is_long=_has_many_dice,
        ),
        Question(
            "total",
            "Total and effect",
            [
                _POOL,
                Number("reach", "Least total"),
                _KEEP,
                Choice(
                    "effect",
                    "Least effect die",
                    [Option(name, name, sides=sides) for sides, name in _DICE.items()],
                ),
            ],
            {"pool": "d10+d8+d6", "reach": 10},
            _total,
            is_long=_has_many_dice,
        ),
        Question(
            "reaction",
            "Reaction",
            [_POOL, Number("stop", "Locked total to stop", least=1), _KEEP],
            {"pool": "3d8", "stop": 12},
            _reaction,
            is_long=_has_many_dice,
        ),
        Question(
            "opportunities",
            "Opportunities",
            [_POOL, Number("ones", "Least number of 1s", 1, odds.MOST_DICE)],
            {"pool": "3d8", "ones": 1},
            _opportunities,
        ),
    ],
    among(SETTINGS, "ties", "ones_fail", "net_steps", "overwhelm"),
)
