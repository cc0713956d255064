"""What a member picks before practice, and the duel that follows from it."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any
from uuid import UUID

from dueling import engine, rules
from dueling.duels import seats as seating
from dueling.duels.terms import Terms, check_terms
from dueling.practice.models import Practice
from dueling.rules.duelist import MOST_FORMULAS
from dueling.table.changes import as_played
from dueling.table.sides import SIDES, other
from dueling.traditions.queries import get_tradition, require_current
from larp.base.refusals import Invalid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import own_characters
from larp.campaign.formulas.models import Formula, Sighting
from larp.campaign.formulas.queries import formulas_as_seen, formulas_known_to, visible_formulas

COLOURS = (*SIDES, "random")
# What the partner may summon, in words.
GRIMOIRES = {
    "common": "the common formulas",
    "mirror": "a mirror of your grimoire",
    "faced": "the common formulas and all that you have faced",
}
USUAL_POOL = 20
LARGEST_POOL = 999


@dataclass(frozen=True, kw_only=True)
class Choices:
    # With none, the member plays with the common formulas.
    character: UUID | None = None
    draws_on: str = ""
    level: str = "novice"
    tradition: str = "arcane"
    colour: str = "white"
    # Before the tradition's base. With None, the character's or else the usual one; and for the
    # partner, the same.
    pool: int | None = None
    partner_pool: int | None = None
    partner_grimoire: str = "common"
    # Whether the board warns of a blunder. With None, it does at the easy levels.
    warns: bool | None = None
    # Codes that staff add to either side.
    formulas: tuple[str, ...] = ()
    partner_formulas: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"character": self.character and str(self.character)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Choices":
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in data.items()
        }
        if values.get("character"):
            values["character"] = UUID(str(values["character"]))
        return cls(**values)

    @classmethod
    def of(cls, practice: Practice) -> "Choices":
        """Those that it was started with, and the warnings as they were last set."""
        return cls.from_json(practice.settings["choices"] | {"warns": practice.wants_warnings})


def arrange(viewer: Viewer, choices: Choices) -> Practice:
    """Build an unsaved practice duel, with its setup frozen. Raises Invalid, naming a choice."""
    _check(viewer, choices)
    character = _character(viewer, choices.character)
    common = list(viewer.campaign.formulas.filter(rarity=Formula.Rarity.COMMON))
    own = formulas_known_to(character) if character else common
    partners = {"common": common, "mirror": own, "faced": _faced(viewer)}[choices.partner_grimoire]
    known = own if choices.partner_grimoire == "mirror" else common

    pool = pool_for(character, choices)
    partner_pool = pool if choices.partner_pool is None else choices.partner_pool
    side = choices.colour if choices.colour in SIDES else secrets.choice(list(SIDES))
    seats = {
        side: (pool, _adding(viewer, own, choices.formulas, "formulas")),
        other(side): (
            partner_pool,
            _adding(viewer, partners, choices.partner_formulas, "partner_formulas"),
        ),
    }
    way = get_tradition(viewer.campaign, choices.tradition)
    white, black = (
        seating.duelist(seats[each][0] + way.base_pool, seats[each][1], Terms()) for each in SIDES
    )
    return Practice(
        campaign=viewer.campaign,
        member=viewer.member,
        name=(character or viewer.member).name,
        side=side,
        level=choices.level,
        wants_warnings=choices.warns,
        is_trial=bool(choices.formulas or choices.partner_formulas),
        tradition=way.name,
        settings={
            "setup": rules.Setup(as_played(way), white, black).to_json(),
            "cards": {each.code: each.card() for _, held in seats.values() for each in held},
            "choices": choices.to_json(),
            "known": sorted(each.code for each in known),
        },
    )


def pool_for(character: Character | None, choices: Choices) -> int:
    """The member's pool, before the tradition's base."""
    if choices.pool is not None:
        return choices.pool
    return (seating.seat(character, choices.draws_on).pool if character else 0) or USUAL_POOL


def _check(viewer: Viewer, choices: Choices) -> None:
    if choices.formulas or choices.partner_formulas:
        viewer.require(Role.STAFF)
    options = {"level": engine.LEVELS, "colour": COLOURS, "partner_grimoire": tuple(GRIMOIRES)}
    for field, allowed in options.items():
        if getattr(choices, field) not in allowed:
            raise Invalid.field(field, f"Choose one of {', '.join(allowed)}.")
    for field in ("pool", "partner_pool"):
        if not 0 <= (getattr(choices, field) or 0) <= LARGEST_POOL:
            raise Invalid.field(field, f"Choose from 0 to {LARGEST_POOL}.")
    require_current(viewer.campaign, choices.tradition)
    check_terms(viewer.campaign, Terms(tradition=choices.tradition))


def _character(viewer: Viewer, character_id: UUID | None) -> Character | None:
    if character_id is None:
        return None
    active = own_characters(viewer).filter(status=Character.Status.ACTIVE)
    character = active.filter(uuid=character_id).first()
    if character is None:
        raise Invalid.field("character", "Choose an active character of your own.")
    return character


def _faced(viewer: Viewer) -> list[Formula]:
    """The common formulas and those met, as they were met: errata go only to their knowers."""
    sightings = Sighting.objects.filter(character__player=viewer.member)
    sighted = set(sightings.values_list("formula", flat=True))
    return [each for each in formulas_as_seen(viewer) if each.is_common or each.pk in sighted]


def _adding(
    viewer: Viewer, formulas: Iterable[Formula], codes: tuple[str, ...], field: str
) -> list[Formula]:
    held = {each.code: each for each in formulas}
    catalogue = {each.code: each for each in visible_formulas(viewer)} if codes else {}
    for code in codes:
        if code not in catalogue:
            raise Invalid.field(field, f"No formula has the code {code}.")
        held[code] = catalogue[code]
    if len(held) > MOST_FORMULAS:
        raise Invalid.field(field, f"A side can hold at most {MOST_FORMULAS} formulas.")
    return list(held.values())
