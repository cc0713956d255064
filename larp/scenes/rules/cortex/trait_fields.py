"""The traits editor's fields, and the checks of one trait against another."""

from collections.abc import Iterable, Mapping

from larp.base.tabletop.fields import Choice, Field, Option, Rows, Text, Values
from larp.base.tabletop.illegal import Illegal
from larp.scenes.rules.cortex import steps
from larp.scenes.rules.cortex.settings import Rules
from larp.scenes.rules.cortex.traits import (
    LIMIT_KINDS,
    SFX_KINDS,
    STRESSES,
    TIERS,
    power_cap,
    specialty_cap,
)

MOST_SETS = 4


def _listed(labels: Mapping[str, str]) -> list[Option]:
    return [Option(value, label) for value, label in labels.items()]


def _named(values: Iterable[str]) -> list[Option]:
    return [Option(value, value.capitalize()) for value in values]


def _die(name: str, label: str, default: str) -> Choice:
    return Choice(name, label, steps.options(), default)


_NAME = Text("name", "Name", is_required=True, longest=60)
_SET = Text("set", "Power set", is_required=True, longest=60)


def trait_fields(rules: Rules) -> list[Field]:
    return [
        _die("solo", "Solo: acting alone", "d6"),
        _die("buddy", "Buddy: with one ally", "d8"),
        _die("team", "Team: with several", "d10"),
        Rows(
            "distinctions",
            "Distinctions or Fatebonds" if rules.mythic else "Distinctions",
            fields=[_NAME],
            noun="distinction",
            most=6,
            default=[{"name": "Ordinary courage"}],
            help="Each helps as a d8, or hinders as a d4 and earns a plot point.",
        ),
        Rows("specialties", "Specialties", [_NAME, _die("die", "Die", "d8")], "specialty", 12),
        Rows(
            "powers",
            "Powers",
            fields=[_SET, _NAME, _die("die", "Die", "d8")],
            noun="power",
            help="Powers with the same set's name form a power set. Each set needs a Limit.",
        ),
        Rows(
            "limits",
            "Limits",
            fields=[
                _SET,
                Text("name", "What sets it off", is_required=True, longest=60),
                Choice("kind", "Kind", _listed(LIMIT_KINDS)),
                Choice("stress", "Stress, if Exposure", _named(STRESSES)),
            ],
            noun="Limit",
            most=12,
        ),
        Rows(
            "sfx",
            "Special effects (SFX)",
            fields=[_SET, _NAME, Choice("kind", "What it does", _listed(SFX_KINDS))],
            noun="special effect",
            most=12,
        ),
        # Always asked for, so that switching the variant off loses nothing.
        Choice(
            "tier",
            "Mythic tier",
            options=_named(TIERS),
            help="Legend replaces affiliations, and caps sets named Heritage or Panoply."
            if rules.mythic
            else "It counts only once the campaign switches mythic tiers on.",
            is_advanced=not rules.mythic,
        ),
    ]


def check_traits(values: Values, rules: Rules) -> None:
    _check_sets(values)
    tier = TIERS[values["tier"] if rules.mythic else "mortal"]
    caps = [("powers", row, power_cap(row["set"], tier)) for row in values["powers"]]
    caps += [("specialties", row, specialty_cap(tier)) for row in values["specialties"]]
    for field, row, cap in caps:
        if steps.read(row["die"]) > cap:
            raise Illegal.value(field, f"For a {values['tier']}, {row['name']} stops at d{cap}.")


def _check_sets(values: Values) -> None:
    sets = {row["set"].casefold(): row["set"] for row in values["powers"]}
    if len(sets) > MOST_SETS:
        raise Illegal.value("powers", f"Keep to {MOST_SETS} power sets, not {len(sets)}.")
    for field in ("limits", "sfx"):
        for row in values[field]:
            if row["set"].casefold() not in sets:
                problem = f"{row['name']} belongs to {row['set']}, but no power is in that set."
                raise Illegal.value(field, problem)
    limited = {row["set"].casefold() for row in values["limits"]}
    for key, name in sets.items():
        if key not in limited:
            raise Illegal.value("limits", f"Every power set needs a Limit, and {name} has none.")
