"""What a Classic fighter could buy, put on or train next, and what each would do to its card."""

from dataclasses import dataclass, replace

from larp.arena.rules import gear
from larp.arena.rules.cards import Card
from larp.arena.rules.classic import Build
from larp.arena.rules.gear import FISTS, Item
from larp.arena.stables.collection import ClassicEntry
from larp.arena.stables.figures import Change, changes_between
from larp.base.refusals import Conflict

ABILITIES = {"con": "Con", "dex": "Dex"}


@dataclass(frozen=True)
class Offer:
    """An item in the shop. Its one step is to buy it, to equip it, or to put it away."""

    item: Item
    is_owned: bool
    is_equipped: bool
    # The fighter after that step.
    build: Build
    card: Card
    changes: list[Change]
    refusal: Conflict | None

    @property
    def leaves_no_attack(self) -> bool:
        return self.card.attack_cost > self.card.move


@dataclass(frozen=True)
class Lesson:
    """One more point of Con or Dex."""

    ability: str
    label: str
    score: int
    build: Build
    changes: list[Change]
    refusal: Conflict | None


def offers_for(entry: ClassicEntry) -> dict[str, Offer]:
    owned = {FISTS, *entry.row.purchases.values_list("item", flat=True)}
    shop = gear.shop(entry.settings)
    return {key: _offer(entry, item, key in owned, shop) for key, item in shop.items()}


def lessons_for(entry: ClassicEntry) -> dict[str, Lesson]:
    build = entry.row.build
    return {
        "con": _lesson(entry, "con", replace(build, con_raises=build.con_raises + 1)),
        "dex": _lesson(entry, "dex", replace(build, dex_raises=build.dex_raises + 1)),
    }


def experience_wanted(entry: ClassicEntry) -> int:
    """How much more buys the next point."""
    raises = entry.row.con_raises + entry.row.dex_raises
    return max(0, (raises + 1) * entry.settings.experience_per_raise - entry.row.experience)


def _offer(entry: ClassicEntry, item: Item, is_owned: bool, shop: dict[str, Item]) -> Offer:
    fighter = entry.row
    is_equipped = getattr(fighter, item.slot) == item.key
    bare = FISTS if item.slot == "weapon" else ""
    held = {"weapon": fighter.weapon, "armour": fighter.armour, "shield": fighter.shield}
    held[item.slot] = bare if is_equipped else item.key
    build = replace(
        fighter.build, weapon=held["weapon"], armour=held["armour"], shield=held["shield"]
    )
    refusal = None
    if not is_owned and item.coins > fighter.coins:
        short = item.coins - fighter.coins
        refusal = Conflict("cannot_afford", f"{item.name} costs {short} more than {fighter} has.")
    elif not is_equipped and build.shield and shop[build.weapon].two_hands:
        weapon, shield = shop[build.weapon].name.lower(), shop[build.shield].name.lower()
        spare = weapon if item.slot == "shield" else shield
        refusal = Conflict(
            "hands_full", f"The {weapon} takes two hands. Put the {spare} away first."
        )
    card = entry.built_as(build)
    changes = changes_between(entry.card, card)
    return Offer(item, is_owned, is_equipped, build, card, changes, refusal)


def _lesson(entry: ClassicEntry, ability: str, build: Build) -> Lesson:
    label, score, refusal = ABILITIES[ability], getattr(entry.card, ability), None
    if score >= entry.settings.most_score:
        refusal = Conflict("at_most", f"{label} goes no higher than {entry.settings.most_score}.")
    elif not entry.raises_left:
        wanted = experience_wanted(entry)
        refusal = Conflict("too_green", f"{entry.row} needs {wanted} more experience to train.")
    changes = changes_between(entry.card, entry.built_as(build))
    return Lesson(ability, label, score, build, changes, refusal)
