"""The house numbers, each of which is a campaign setting."""

from dataclasses import dataclass

from larp.base.tabletop.fields import Field, Flag, Number


@dataclass(frozen=True)
class House:
    failed_defence_adds: bool = True
    fresh_initiative: bool = True
    damage_sets_back: bool = True
    least_net: int = 1
    shaken_base: int = 10
    ill_equipped: int = 4
    prone: int = 4
    most_permanent: int = 3
    fatal_zeros: int = 3
    regain_cost: int = 5
    perk_margin: int = 5
    grade_factor: int = 3
    grade_width: int = 5
    follow_up_divisor: int = 2
    score_base: int = 1
    score_net: int = 5
    score_goal: int = 10
    most_attribute: int = 10
    most_skill: int = 10
    most_armour: int = 3
    most_standing: int = 3
    most_evidence: int = 5
    fist_rating: int = 0
    club_rating: int = 2
    dagger_rating: int = 1
    sword_rating: int = 3
    bow_rating: int = 3
    bow_rounds: int = 1
    crossbow_rating: int = 5
    crossbow_rounds: int = 3


def _flag(name: str, label: str, otherwise: str) -> Flag:
    return Flag(name, label, default=getattr(House, name), help=otherwise)


def _number(name: str, label: str, least: int = 0, most: int = 20) -> Number:
    default = getattr(House, name)
    return Number(name, label, least=least, most=most, default=default, is_advanced=True)


SETTINGS: tuple[Field, ...] = (
    _flag("failed_defence_adds", "A failed defence adds to the net", "Otherwise it counts as 0."),
    _flag("fresh_initiative", "Roll initiative for every pass", "Otherwise the first die stands."),
    _flag("damage_sets_back", "Damage sets back an extended task", "It comes off the total."),
    _number("least_net", "Least net that beats a defence", 1),
    _number("shaken_base", "Shaken is this number less Wits"),
    _number("ill_equipped", "Penalty for an ill-equipped Parry"),
    _number("prone", "Penalty for being prone"),
    _number("most_permanent", "Most permanent points that do not sever or kill"),
    _number("fatal_zeros", "Attributes at 0 that kill", 2, 6),
    _number("regain_cost", "Experience to regain a permanent point", 1, 99),
    _number("perk_margin", "Margin that buys a perk", 1),
    _number("grade_factor", "Complex task: the grade is the average margin times", 1),
    _number("grade_width", "Complex task: points in each grade", 1),
    _number("follow_up_divisor", "Complex task: the follow-up is the total divided by", 1),
    _number("score_base", "Score contest: points for a hit", 1),
    _number("score_net", "Score contest: net for each further point", 1),
    _number("score_goal", "Score contest: points to win", 1, 99),
    _number("most_attribute", "Highest attribute", 7),
    _number("most_skill", "Highest skill", 6),
    _number("most_armour", "Highest armour", 3),
    _number("most_standing", "Highest standing", 3),
    _number("most_evidence", "Highest rating of evidence", 3),
    _number("fist_rating", "Rating of a fist"),
    _number("club_rating", "Rating of a club"),
    _number("dagger_rating", "Rating of a dagger"),
    _number("sword_rating", "Rating of a sword"),
    _number("bow_rating", "Rating of a bow"),
    _number("bow_rounds", "Rounds to prepare a bow"),
    _number("crossbow_rating", "Rating of a crossbow"),
    _number("crossbow_rounds", "Rounds to prepare a crossbow"),
)
