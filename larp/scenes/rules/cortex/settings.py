"""House numbers and variants."""

from dataclasses import dataclass

from larp.base.tabletop.fields import Choice, Field, Flag, Number, Option, Values, clean
from larp.scenes.rules.cortex import steps

SETTINGS: list[Field] = [
    Choice(
        "ties",
        "A tie goes to",
        options=[Option("action", "The action"), Option("reaction", "The reaction")],
        help="Cortex Prime gives ties to the reaction.",
    ),
    Flag("mythic", "Mythic tiers", help="Characters may be heroes, demigods or gods."),
    Flag(
        "narrate_each_die",
        "Players type a line for each die",
        help="Otherwise they tell it aloud, and the log names each die.",
    ),
    Number("plot_points", "Plot points that a player starts a scene with, at least", 0, 9, 1),
    Number(
        "rest_hours",
        "Hours of campaign time that count as a rest scene",
        most=9999,
        default=24,
        help="Each steps all stress back. With 0, only the referee grants rest.",
    ),
    Number(
        "act_days",
        "Days of campaign time that count as a new act",
        most=999,
        default=30,
        help="Each steps all trauma back. With 0, only the referee begins an act.",
    ),
    Choice("area_die", "Die for each extra Area target", steps.options((6, 4)), is_advanced=True),
    Flag("ones_fail", "An action of all 1s fails outright", True, is_advanced=True),
    Flag(
        "net_steps",
        "Compare effect dice before any steps",
        default=True,
        help="Otherwise the effect steps up first, and is then compared.",
        is_advanced=True,
    ),
    Flag("overwhelm", "An effect past d12 puts the target out", True, is_advanced=True),
    Number("doom_least", "Dice that the doom pool is padded to", 1, 6, 2, is_advanced=True),
    Choice("doom_padding", "Die that pads it", steps.options(), "d6", is_advanced=True),
    Choice(
        "twist_die",
        "Smallest doom die that buys a scene distinction or reinforcements",
        options=steps.options(),
        default="d8",
        is_advanced=True,
    ),
    Choice("exposure_die", "Stress from Exposure", steps.options(), "d6", is_advanced=True),
    Choice("obstacle_die", "Obstacle in a timed action", steps.options(), "d8", is_advanced=True),
    Number("timed_rounds", "Rounds in a timed action", 1, 20, 3, is_advanced=True),
    Number("far_close", "Live die: steps closed by an effect as large", 1, 5, 2, is_advanced=True),
    Number("near_close", "Live die: steps closed by a smaller effect", 0, 5, 1, is_advanced=True),
    Flag("fated_one", "A god's automatic 1 is an opportunity", True, is_advanced=True),
]


@dataclass
class Rules:
    """`SETTINGS`, typed."""

    ties: str
    mythic: bool
    narrate_each_die: bool
    plot_points: int
    rest_hours: int
    act_days: int
    area_die: int
    ones_fail: bool
    net_steps: bool
    overwhelm: bool
    doom_least: int
    doom_padding: int
    twist_die: int
    exposure_die: int
    obstacle_die: int
    timed_rounds: int
    far_close: int
    near_close: int
    fated_one: bool

    @classmethod
    def read(cls, settings: Values) -> "Rules":
        values = clean(SETTINGS, settings)
        for name in ("area_die", "doom_padding", "twist_die", "exposure_die", "obstacle_die"):
            values[name] = steps.read(values[name])
        return cls(**values)
