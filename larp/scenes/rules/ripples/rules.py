"""The house numbers and the older-style variants. Each is a campaign setting."""

from dataclasses import dataclass

from larp.base.tabletop.fields import Field, Flag, Number, Values
from larp.base.tabletop.serialization import from_json


@dataclass(frozen=True)
class Rules:
    track: int = 10
    no_track: bool = False
    piling_conditions: bool = False
    defended_aftermath: bool = False
    self_recovery: bool = False
    usual_dice: int = 7
    fewest_dice: int = 5
    most_dice: int = 10
    critical_margin: int = 10
    light_harm: int = 1
    weapon_harm: int = 2
    fearsome_harm: int = 3
    deadly_margin: int = 10
    deadly_ripples: int = 1
    ripple_discount: int = 10
    most_damage_bonus: int = 10
    most_toughness: int = 10
    deadly_aggravation: int = 10
    most_aggravation: int = 49
    penalty_per_rank: int = 5
    vanquishing_rank: int = 4
    worsening: int = 5
    aftermath_discount: int = 10
    defence_discount: int = 10
    rest_days: int = 7
    rest_relief: int = 2
    rest_floor: int = 10
    medicine_difficulty: int = 10
    facilities_bonus: int = 5
    medicine_tries: int = 1
    medicine_margin: int = 10
    great_relief: int = 20
    good_relief: int = 10
    poor_setback: int = 5
    awful_setback: int = 10
    recovery_relief: int = 10
    beats_per_scene: int = 1
    beats_per_rank: int = 2
    experience_per_rank: int = 1

    @classmethod
    def of(cls, settings: Values) -> "Rules":
        return from_json(settings, cls)


def _number(name: str, label: str, least: int, most: int, step: int = 1) -> Number:
    return Number(name, label, least, most, getattr(Rules, name), step, is_advanced=True)


SETTINGS: tuple[Field, ...] = (
    Number("track", "Ripples on the track", 4, 12, Rules.track, help="A full track vanquishes."),
    Flag(
        "no_track",
        "Older style: no track",
        help="Ripples have no limit. Only a Crippling Imbalance or yielding ends a fight.",
    ),
    Flag(
        "piling_conditions",
        "Older style: piling conditions",
        help="Each result is a separate Imbalance, and none worsens.",
    ),
    Flag(
        "defended_aftermath",
        "Older style: defended aftermath",
        help="Each character rolls their full pool to soften their aftermath.",
    ),
    Flag(
        "self_recovery",
        "Older style: self-recovery",
        help="Once a scene, a character may roll to ease their own Imbalance.",
    ),
    _number("usual_dice", "Dice: an ordinary character", 1, 12),
    _number("fewest_dice", "Dice: a bystander", 1, 12),
    _number("most_dice", "Dice: a master", 1, 12),
    _number("critical_margin", "Margin for a critical success", 1, 50),
    _number("light_harm", "Harm: fists or plain words", 1, 12),
    _number("weapon_harm", "Harm: a weapon or trained technique", 1, 12),
    _number("fearsome_harm", "Harm: something fearsome", 1, 12),
    _number("deadly_margin", "Deadly hit: margin needed", 1, 50),
    _number("deadly_ripples", "Deadly hit: extra Ripples", 0, 12),
    _number("deadly_aggravation", "Deadly hit: least aggravation", 0, 49),
    _number("ripple_discount", "Ripple roll: taken off the value", 0, 50),
    _number("most_damage_bonus", "Ripple roll: greatest damage bonus", 0, 30, 5),
    _number("most_toughness", "Ripple roll: greatest toughness", 0, 30, 5),
    _number("most_aggravation", "Imbalance: greatest aggravation", 10, 99),
    _number("penalty_per_rank", "Imbalance: penalty for each rank defied", 0, 20),
    _number("vanquishing_rank", "Imbalance: rank that vanquishes", 1, 4),
    _number("worsening", "Imbalance: least worsening", 0, 20),
    _number("aftermath_discount", "Aftermath: taken off the value", 0, 50),
    _number("defence_discount", "Defended aftermath: taken off the defence", 0, 10),
    _number("rest_days", "Rest: days needed", 1, 365),
    _number("rest_relief", "Rest: aggravation taken off", 0, 49),
    _number("rest_floor", "Rest: never goes below", 10, 49),
    _number("medicine_difficulty", "Field medicine: added to the difficulty", 0, 50),
    _number("facilities_bonus", "Field medicine: bonus for facilities", 0, 30),
    _number("medicine_tries", "Field medicine: tries per Imbalance per game day", 1, 10),
    _number("medicine_margin", "Field medicine: margin for the best and worst results", 1, 50),
    _number("great_relief", "Field medicine: a great success takes off", 0, 49),
    _number("good_relief", "Field medicine: a success takes off", 0, 49),
    _number("poor_setback", "Field medicine: a failure adds", 0, 49),
    _number("awful_setback", "Field medicine: a bad failure adds", 0, 49),
    _number("recovery_relief", "Self-recovery: a success takes off", 1, 49),
    _number("beats_per_scene", "Beats: most per Imbalance per scene", 1, 10),
    _number("beats_per_rank", "Beats: needed per rank for the payoff", 1, 10),
    _number("experience_per_rank", "Payoff: experience per rank at its worst", 0, 20),
)
