from larp.base.tabletop.display import Chance
from larp.base.tabletop.distributions import Distribution, at_least, gather
from larp.base.tabletop.fields import Flag, Number, Values
from larp.base.tabletop.illegal import Illegal
from larp.scenes.rules.ripples import odds
from larp.scenes.rules.ripples.kinds import RANKS
from larp.scenes.rules.ripples.rules import SETTINGS, Rules
from larp.site.odds.calculator.questions import Answer, Chart, Game, Question, among

_RANKS = {0: "None"} | {rank: RANKS[rank] for rank in range(1, 5)}
_TREATMENTS = ("A great success", "A plain success", "A plain failure", "A bad failure")

_QUICK_DICE = 20


def _roll(values: Values, settings: Values) -> Answer:
    results, need = _results(values), values["reach"]
    critical = need + Rules.of(settings).critical_margin
    return Answer(
        [
            Chance(f"{_written(values)} reaches {need}", at_least(results, need)),
            Chance(f"A critical ({critical} or more)", at_least(results, critical)),
        ],
        [Chart("Result", results, need)],
    )


def _attack(values: Values, settings: Values) -> Answer:
    margins, by = odds.margins(values["dice"], values["vs"], values["modifier"]), values["by"]
    event = f"{_written(values)} hits {values['vs']}d10" + f" by {by} or more" * (by > 1)
    return Answer(
        [
            Chance(event, at_least(margins, by)),
            Chance("A deadly hit", at_least(margins, Rules.of(settings).deadly_margin)),
        ],
        [Chart("Margin", margins, by)],
    )


def _imbalance(values: Values, settings: Values) -> Answer:
    rules, rank = Rules.of(settings), values["rank"]
    _require_fitting(values, rules)
    aggravations = odds.aggravations(
        values["dice"],
        rules,
        deadly=values["deadly"],
        bonus=values["bonus"],
        toughness=values["toughness"],
        held=values["held"],
        defence_dice=values["vs"],
    )
    ranks, roll = odds.ranks(aggravations), "A deadly hit" if values["deadly"] else "An aftermath"
    event = f"{roll} on {values['dice']}d10 leaves rank {rank} ({RANKS[rank]}) or worse"
    # These are folded away on the page, so the answer names them.
    event += "".join(
        f", {each.label.lower()} {values[each.name]}" for each in _EXTRAS if values[each.name]
    )
    return Answer(
        [Chance(event, at_least(ranks, rank))],
        [Chart("Rank", ranks, rank, _RANKS), Chart("Aggravation", aggravations, 10 * rank)],
    )


def _require_fitting(values: Values, rules: Rules) -> None:
    """A number that would change nothing is refused, so that nobody thinks that it counted."""
    for name in ("bonus", "toughness"):
        if values[name] and not values["deadly"]:
            raise Illegal.value(name, "This counts only on a deadly hit.")
    if values["vs"] and (values["deadly"] or not rules.defended_aftermath):
        raise Illegal.value("vs", "This counts only in an aftermath, with defended aftermath on.")


def _medicine(values: Values, settings: Values) -> Answer:
    rules, aggravation = Rules.of(settings), values["treat"]
    treatment = odds.medicine(values["dice"], aggravation, values["modifier"], rules)
    return Answer(
        [
            Chance(f"{_written(values)} eases aggravation {aggravation}", treatment.succeeds),
            *map(Chance, _TREATMENTS, treatment),
        ],
        [Chart("Result", _results(values), aggravation + rules.medicine_difficulty)],
    )


def _results(values: Values) -> Distribution:
    rolled = odds.values(values["dice"]).items()
    return gather((value + values["modifier"], chance) for value, chance in rolled)


def _has_many_dice(values: Values) -> bool:
    return bool(values["dice"] + values.get("vs", 0) > _QUICK_DICE)


def _written(values: Values) -> str:
    modifier = values["modifier"]
    added = f" {'+' if modifier > 0 else '-'} {abs(modifier)}" if modifier else ""
    return f"{values['dice']}d10{added}"


def _dice(name: str, label: str) -> Number:
    return Number(name, label, most=odds.MOST_DICE)


def _modifier(explained: str = "") -> Number:
    return Number("modifier", "Modifier", -100, 100, 0, help=explained)


def _extra(name: str, label: str, most: int, step: int = 1) -> Number:
    return Number(name, label, 0, most, 0, step, is_advanced=True)


_EXTRAS = (
    _extra("bonus", "Damage bonus", 30, step=5),
    _extra("toughness", "Toughness", 30, step=5),
    _extra("held", "Aggravation held", 99),
    _extra("vs", "Aftermath defence dice", odds.MOST_DICE),
)

GAME = Game(
    "ripples",
    "Ripples",
    [
        Question(
            "roll",
            "Unopposed roll",
            [_dice("dice", "Dice"), Number("reach", "Difficulty", most=400), _modifier()],
            {"dice": 7, "reach": 30},
            _roll,
            is_long=_has_many_dice,
        ),
        Question(
            "attack",
            "Attack",
            [
                _dice("dice", "Dice"),
                _dice("vs", "Defender's dice"),
                _modifier("The attacker's, less the defender's."),
                Number("by", "Least margin", least=1, default=1),
            ],
            {"dice": 7, "vs": 7},
            _attack,
            is_long=_has_many_dice,
        ),
        Question(
            "imbalance",
            "Imbalance",
            [
                _dice("dice", "Ripples"),
                Number("rank", "Least rank", least=1, most=4),
                Flag("deadly", "A deadly hit, not an aftermath"),
                *_EXTRAS,
            ],
            {"dice": 5, "rank": 2},
            _imbalance,
            is_long=_has_many_dice,
        ),
        Question(
            "medicine",
            "Field medicine",
            [_dice("dice", "Dice"), Number("treat", "Aggravation", least=10), _modifier()],
            {"dice": 7, "treat": 15},
            _medicine,
            is_long=_has_many_dice,
        ),
    ],
    among(
        SETTINGS,
        *("piling_conditions", "defended_aftermath", "critical_margin", "deadly_margin"),
        *("deadly_aggravation", "ripple_discount", "most_aggravation", "worsening"),
        *("aftermath_discount", "defence_discount", "medicine_difficulty", "medicine_margin"),
    ),
)
