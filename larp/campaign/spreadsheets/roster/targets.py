"""Where a roster's column can go, and the headings that mean each place."""

import re
from dataclasses import dataclass, replace

from larp.base.names import plain_name
from larp.base.tables import Column, tidy
from larp.base.tables.headers import Headings
from larp.base.validation import name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.fields.models import Field
from larp.campaign.fields.queries import fields_of
from larp.campaign.ledger.models import Pool
from larp.campaign.ledger.pools import ADDABLE_KINDS, visible_pools

# The columns that begin every export. Nothing that staff define can take their headings.
HEADER = ("player", "character", "caster", "bones", "mana", "cabal", "formulas", "notes")
# The columns that list what a character has learned, with the kind that each lists.
LEARNED = {"formulas": "formula", "skills": "skill", "rituals": "ritual", "spells": "spell"}
NEW_FIELD, NEW_POOL, NOWHERE = "new field", "new pool", "nowhere"

# Each one's label, and other headings that mean it.
_BUILT_IN = {
    "player": ("Player's name", "players, player name, player's name"),
    "character": ("Character's name", "characters, character name, character's name"),
    "caster": ("Kind of caster", "caster type"),
    "bones": ("", ""),
    "mana": ("", "full mana"),
    "cabal": ("Cabal", ""),
    "formulas": ("Formulas", "formula, formulae, grimoire"),
    "notes": ("Staff notes", "note, staff notes"),
    "status": ("Status: active, retired or dead", "character status"),
    "secret cabal": ("Whether the cabal is secret", "cabal is secret"),
    "may lead": ("Whether they may lead rituals", "may lead rituals, can lead"),
    "player notes": ("The player's own notes", "player's notes"),
    "skills": ("Skills", "skill, skill list"),
    "rituals": ("Rituals", "ritual"),
    "spells": ("Spells", "spell, spell book"),
    "items": ("Items", "item, inventory, equipment"),
    "email": ("Email address (private)", "email address, player email, player's email"),
    "id": ("Character's id, from an export", "character id"),
    "player id": ("Player's id, from an export", ""),
}
# Headings that mean it only if no other column does.
_HINTS = {
    "player": "your name, participant, participant name, real name, full name, ooc name, played by",
    "character": "pc, pc name, char, char name, ic name, name character",
    "caster": "kind caster, type caster, magic type",
    "cabal": "cabal name",
    "formulas": "summons",
    "notes": "gm notes, plot notes",
}
# What a form's question has around the words that matter.
_PADDING = re.compile(
    r"\b(what|whats|which|is|are|your|the|of|how|many|much|do|does|you|have|number|known|know"
    r"|current|please|enter)\b"
)
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True)
class Target:
    # It outlasts a rename.
    key: str
    # Its heading in an export, by which previews and questions also name it.
    heading: str
    label: str
    field: Field | None = None
    pool: Pool | None = None

    @property
    def is_new(self) -> bool:
        thing = self.field or self.pool
        return thing is not None and thing.pk is None

    @property
    def spelling(self) -> str:
        """How a flag, the API and a menu name it."""
        if self.is_new:
            return NEW_FIELD if self.field else NEW_POOL
        if self.field:
            return f"field: {self.field.name}"
        return f"pool: {self.pool.name}" if self.pool else self.key


class Targets:
    """The built-in columns of one campaign, then its pools and its fields."""

    def __init__(self, viewer: Viewer) -> None:
        campaign, mana = viewer.campaign, viewer.campaign.mana_term
        labels = {"bones": campaign.bones_term, "mana": campaign.full_mana_term}
        terms = {"bones": [campaign.bones_term], "mana": [mana, f"full {mana}"]}
        self.by_key: dict[str, Target] = {}
        self._columns: list[Column] = []
        self._taken = Headings([])

        def add_built_in(key: str) -> None:
            label, aliases = _BUILT_IN[key]
            others = [*aliases.split(", "), *terms.get(key, ())]
            self._add(Target(key, key, label or labels[key]), "built in", others)

        for key in HEADER:
            add_built_in(key)
        for pool in visible_pools(viewer).filter(kind__in=ADDABLE_KINDS):
            if not pool.is_standard:
                target = Target(f"pool:{pool.key}", pool.name, pool.name, pool=pool)
                self._add(target, f"pool {pool.key}", [pool.held_in.name])
        for field in fields_of(campaign):
            self._add(Target(f"field:{field.uuid}", field.name, field.name, field), "field", [])
        for key in list(_BUILT_IN)[len(HEADER) :]:
            add_built_in(key)
        self._by_heading = {name_key(tidy(each.heading)): each for each in self.by_key.values()}
        self._hints = Headings([Column(key, words.split(", ")) for key, words in _HINTS.items()])

    def headed(self, heading: str) -> Target | None:
        """The target that a heading names, whatever its case and punctuation."""
        exact = self._by_heading.get(name_key(heading))
        return exact or self._by_heading.get(name_key(tidy(self._taken.name_of(heading) or "")))

    def hinted(self, heading: str) -> Target | None:
        """The target of such a heading as "Bones (10-28)" or "What is your character's name?"."""
        plain = plain_name(_ASIDE.sub(" ", heading[:200]))
        for words in (plain, re.sub("^(what is|whats) ", "", plain), _PADDING.sub("", plain)):
            if found := self.headed(words) or self.by_key.get(self._hints.name_of(words) or ""):
                return found
        return None

    def spelt(self, text: str) -> Target | None:
        """The target with this `spelling`, or else with this heading."""
        spellings = {name_key(each.spelling): each for each in self.by_key.values()}
        return (
            spellings.get(name_key(text.replace(":", ": ")))
            or spellings.get(name_key(text))
            or self.headed(text)
        )

    def _add(self, target: Target, sort: str, aliases: list[str]) -> None:
        """If its name would be read as an earlier target's, its heading says what `sort` it is."""
        name = target.heading
        marked = f"{name} ({sort})"
        if self._taken.knows(name) or not Headings([Column(name)]).knows(name):
            target = replace(target, heading=marked)
        self.by_key[target.key] = target
        free = [each for each in (*aliases, marked) if not self._taken.knows(each)]
        self._columns.append(Column(target.heading, free))
        self._taken = Headings(self._columns)
