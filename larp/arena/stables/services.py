"""Adopting Bogles; recruiting, equipping and training Classic fighters; naming and retiring both.

Staff also give and take back runes, and the right to adopt a type. A finished battle is credited
to the fighters who were in it.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from uuid import UUID

from larp.arena.rules import classic
from larp.arena.rules.bogle_types import TYPES
from larp.arena.rules.bogles import level_for
from larp.arena.rules.gear import FISTS
from larp.arena.rules.runes import RUNES
from larp.arena.rules.settings import Settings
from larp.arena.stables.collection import ClassicEntry, collection_of
from larp.arena.stables.house import RUNE_OPTIONS, arena_settings, require_arena
from larp.arena.stables.models import (
    LONGEST_NAME,
    Bogle,
    ClassicFighter,
    Credit,
    Fighter,
    Purchase,
    RuneHolding,
    UnlockableType,
)
from larp.arena.stables.queries import F, get_fighter, get_keeper, require_spender
from larp.arena.stables.unlockables import get_unlockable, types_open_to
from larp.arena.stables.upgrades import ABILITIES, Offer, lessons_for, offers_for
from larp.base.bidi import isolated
from larp.base.edits import Edit, Seen, require_unchanged
from larp.base.refusals import Conflict, Invalid
from larp.base.tabletop.fields import Choices
from larp.base.tabletop.refusals import refusing
from larp.base.transactions import writing
from larp.base.validation import check_line, name_key
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character

_NAMES = {
    "thump": "Cobble Dunnock Mallet Bodkin Turnip Clod Barley Knuckle Tump Anvil Dumpling",
    "moss": "Tussock Lichen Burdock Hummock Peat Sorrel Boulder Fernie Mulch Dock Bracken",
    "flit": "Pip Midge Zephyr Skitter Linnet Tizzy Whisk Dart Gnat Flurry Swift",
    "thorn": "Bramble Teasel Sloe Nettle Gorse Thistle Briar Spindle Holly Burr Prickle",
    "cinder": "Ember Smudge Clinker Tinder Sooty Flint Wick Scorch Ashling Sparrow Kindle",
    "gnash": "Gristle Snaggle Chomp Rumpus Grizzle Nibs Ruckus Tusk Scrap Marl Gobbet",
}
_OTHER_NAMES = "Mote Riddle Hob Puck Tatter Glim Murk Wicket Fable Rook Thimble"

_RUNES = Choices("runes", "Runes", RUNE_OPTIONS, least=1)


def names_in_use(character: Character, but_for: Fighter | None = None) -> set[str]:
    """The names that are taken. The retired keep theirs, so that any of them can come back."""
    fighters = character.fighters.exclude(pk=but_for.pk) if but_for else character.fighters
    return {name_key(name) for name in fighters.values_list("name", flat=True)}


def free_name(character: Character, name: str, but_for: Fighter | None = None) -> str:
    name = name.strip()
    check_line("name", name, LONGEST_NAME)
    if not name:
        raise Invalid.field("name", "Give a name.")
    if name_key(name) in names_in_use(character, but_for):
        raise Invalid.field("name", f"{character} already has a fighter called {name}.")
    return name


def require_room(character: Character, kind: type[Fighter]) -> None:
    collection = collection_of(character)
    if kind is Bogle:
        room, most = collection.room_for_bogles, f"Bogles, at {collection.house.most_bogles}"
    else:
        room = collection.room_for_classics
        most = f"Classic fighters, at {collection.house.most_classics}"
    if not room:
        raise Conflict("stable_full", f"This stable is full of {most}. Retire one to make room.")


@writing()
def change_fighter(
    viewer: Viewer,
    fighter: F,
    *,
    name: str | None = None,
    is_retired: bool | None = None,
    seen: Seen | None = None,
) -> F:
    """Rename, retire or recall a fighter. A running battle keeps it as it was, and credits it."""
    fighter = get_fighter(viewer, type(fighter), fighter.uuid)
    if name is not None:
        require_unchanged(Edit({"name": name}, seen), {"name": fighter.name})
    character = fighter.character
    name = fighter.name if name is None else free_name(character, name, fighter)
    if is_retired is not None and is_retired != fighter.is_retired:
        if not is_retired:
            require_room(character, type(fighter))
        fighter.is_retired = is_retired
        action, verb = ("retired", "Retired") if is_retired else ("restored", "Brought back")
        viewer.audit(f"fighter.{action}", character, f"{verb} {character}'s {fighter}")
    if name != fighter.name:
        viewer.audit("fighter.renamed", character, f"Renamed {character}'s {fighter} to {name}")
        fighter.name = name
    fighter.save()
    return fighter


@writing()
def adopt(viewer: Viewer, character: Character, kind: str, name: str = "") -> Bogle:
    """Adopt a Bogle of the type whose key is `kind`. With no name, it is given one."""
    character = get_keeper(viewer, character.uuid)
    open_types = types_open_to(character, arena_settings(viewer.campaign))
    if kind not in open_types:
        known = ", ".join(isolated(each.name) for each in open_types.values())
        raise Invalid.field("type", f"Choose a type that {character} may adopt: {known}.")
    require_room(character, Bogle)
    name = name.strip() or _pet_name(character, kind, names_in_use(character))
    bogle = Bogle(character=character, name=free_name(character, name))
    if kind in TYPES:
        bogle.built_in = kind
    else:
        bogle.unlockable = character.unlocked_types.get(uuid=kind)
    bogle.save()
    summary = f"{character} adopted {bogle}, a {open_types[kind].name}"
    viewer.audit("bogle.adopted", character, summary)
    return bogle


@writing()
def adopt_starters(viewer: Viewer, character: Character) -> Character:
    """Bring the stable up to the usual budget, with the built-in types that it has fewest of."""
    character = get_keeper(viewer, character.uuid)
    collection = collection_of(character)
    if not collection.starters_wanted:
        require_room(character, Bogle)
        raise Conflict("stable_ready", f"{character} has enough Bogles for a whole team already.")
    held = Counter(each.row.built_in for each in collection.bogles)
    taken, names = names_in_use(character), []
    for _ in range(collection.starters_wanted):
        kind = min(TYPES, key=held.__getitem__)
        name = _pet_name(character, kind, taken)
        Bogle.objects.create(character=character, name=name, built_in=kind)
        held[kind] += 1
        taken.add(name_key(name))
        names.append(name)
    viewer.audit("bogle.adopted", character, f"{character} adopted {', '.join(names)}")
    return character


def _pet_name(character: Character, kind: str, taken: Collection[str]) -> str:
    names = _NAMES.get(kind, _OTHER_NAMES).split()
    # Each stable starts at its own place in the list, so that two teams share few names.
    start = 2 * character.pk % len(names)
    offered = (
        name if lap == 1 else f"{name} {lap}"
        for lap in count(1)
        for name in names[start:] + names[:start]
    )
    return next(name for name in offered if name_key(name) not in taken)


@writing()
@refusing()
def recruit(
    viewer: Viewer, character: Character, name: str, race: str, calling: str, moved: int = 0
) -> ClassicFighter:
    """Recruit a fighter. `moved` counts points from Dex to Con, or back if it is negative."""
    character, settings = get_keeper(viewer, character.uuid), arena_settings(viewer.campaign)
    fighter = ClassicFighter(
        character=character,
        name=free_name(character, name),
        race=race,
        calling=calling,
        moved=moved,
        coins=settings.starting_coins,
    )
    classic.check(fighter.build, 0, settings)
    require_room(character, ClassicFighter)
    fighter.save()
    title = ClassicEntry(fighter, settings).card.title
    viewer.audit("fighter.recruited", character, f"{character} recruited {fighter}, {title}")
    return fighter


@writing()
def buy(viewer: Viewer, fighter: ClassicFighter, item: str) -> ClassicFighter:
    """Pay for an item and equip it. What it replaces stays owned."""
    fighter, offer = _offered(viewer, fighter, item)
    if offer.is_owned:
        raise Conflict("owned", f"Nothing was spent: {fighter} owns that already.")
    fighter.coins -= offer.item.coins
    _take_up(fighter, offer)
    Purchase.objects.create(fighter=fighter, item=item, coins=offer.item.coins)
    summary = f"{fighter.character}'s {fighter} bought {offer.item.name} for {offer.item.coins}"
    viewer.audit("fighter.bought", fighter.character, summary)
    return fighter


@writing()
def equip(
    viewer: Viewer, fighter: ClassicFighter, item: str, is_equipped: bool = True
) -> ClassicFighter:
    """Take up an owned item, or put it away."""
    fighter, offer = _offered(viewer, fighter, item)
    if not offer.is_owned:
        raise Conflict("not_owned", f"{fighter} does not own that. Buy it first.")
    if item == FISTS and not is_equipped:
        raise Invalid.field("item", "Fists cannot be put away. Equip a weapon instead.")
    if offer.is_equipped != is_equipped:
        _take_up(fighter, offer)
        verb = "equipped" if is_equipped else "put away"
        summary = f"{fighter.character}'s {fighter} {verb} {offer.item.name}"
        viewer.audit("fighter.equipped", fighter.character, summary)
    return fighter


@writing()
def train(viewer: Viewer, fighter: ClassicFighter, ability: str) -> ClassicFighter:
    """Spend experience on a point of `con` or `dex`."""
    entry = _to_spend_on(viewer, fighter)
    if ability not in ABILITIES:
        raise Invalid.field("ability", "Choose con or dex.")
    fighter, lesson = entry.row, lessons_for(entry)[ability]
    if lesson.refusal:
        raise lesson.refusal
    fighter.con_raises, fighter.dex_raises = lesson.build.con_raises, lesson.build.dex_raises
    fighter.save()
    summary = f"{fighter.character}'s {fighter} raised {lesson.label} to {lesson.score + 1}"
    viewer.audit("fighter.trained", fighter.character, summary)
    return fighter


def _to_spend_on(viewer: Viewer, fighter: ClassicFighter) -> ClassicEntry:
    fighter = get_fighter(viewer, ClassicFighter, fighter.uuid)
    require_spender(viewer, fighter.character)
    if fighter.is_retired:
        raise Conflict("retired", f"{fighter} is retired. Bring them back first.")
    return ClassicEntry(fighter, arena_settings(viewer.campaign))


def _offered(viewer: Viewer, fighter: ClassicFighter, item: str) -> tuple[ClassicFighter, Offer]:
    entry = _to_spend_on(viewer, fighter)
    offers = offers_for(entry)
    if item not in offers:
        raise Invalid.field("item", f"The shop has only these: {', '.join(offers)}.")
    return entry.row, offers[item]


def _take_up(fighter: ClassicFighter, offer: Offer) -> None:
    if offer.refusal:
        raise offer.refusal
    build = offer.build
    fighter.weapon, fighter.armour, fighter.shield = build.weapon, build.armour, build.shield
    fighter.save()


@writing()
@refusing()
def award_runes(viewer: Viewer, characters: Sequence[Character], runes: Sequence[str]) -> Campaign:
    """Give each character one more copy of each rune."""
    characters, runes = _recipients(viewer, characters), _RUNES.clean(list(runes))
    for character in characters:
        for rune in runes:
            holding, _ = RuneHolding.objects.get_or_create(character=character, rune=rune)
            holding.copies += 1
            holding.save()
        viewer.audit("runes.awarded", character, f"Awarded {_named(runes)} to {character}")
    return viewer.campaign


@writing()
@refusing()
def take_runes(viewer: Viewer, characters: Sequence[Character], runes: Sequence[str]) -> Campaign:
    """Take one copy of each rune from each character who was awarded one."""
    characters, runes = _recipients(viewer, characters), _RUNES.clean(list(runes))
    awarded = RuneHolding.objects.filter(character__in=characters, rune__in=runes, copies__gt=0)
    holdings = list(awarded.select_related("character"))
    if not holdings:
        raise Conflict(
            "not_held",
            f"None of them holds an awarded {_named(runes, ' or ')}. "
            "The runes that everyone has are in the arena's settings.",
        )
    for holding in holdings:
        holding.copies -= 1
        holding.save()
        summary = f"Took back {RUNES[holding.rune].name} from {holding.character}"
        viewer.audit("runes.taken", holding.character, summary)
    return viewer.campaign


@writing()
def grant_type(
    viewer: Viewer, row: UnlockableType, characters: Sequence[Character]
) -> UnlockableType:
    row = get_unlockable(viewer, row.uuid)
    holders = set(row.holders.all())
    for character in _recipients(viewer, characters):
        if character not in holders:
            row.holders.add(character)
            viewer.audit("bogle_type.granted", character, f"Unlocked {row} for {character}")
    return row


@writing()
def take_type(
    viewer: Viewer, row: UnlockableType, characters: Sequence[Character]
) -> UnlockableType:
    """Take away the right to adopt a type. The Bogles that they have stay theirs."""
    row = get_unlockable(viewer, row.uuid)
    for character in row.holders.filter(pk__in=[c.pk for c in _recipients(viewer, characters)]):
        row.holders.remove(character)
        viewer.audit("bogle_type.taken", character, f"Locked {row} again for {character}")
    return row


def _recipients(viewer: Viewer, characters: Sequence[Character]) -> list[Character]:
    viewer.require(Role.STAFF)
    require_arena(viewer.campaign)
    if not characters:
        raise Invalid.field("characters", "Choose at least one character.")
    if any(each.campaign_id != viewer.campaign.pk for each in characters):
        raise Invalid.field("characters", "There is no such character in this campaign.")
    return list(dict.fromkeys(characters))


def _named(runes: Sequence[str], joint: str = ", ") -> str:
    return joint.join(RUNES[key].name for key in runes)


@dataclass(frozen=True)
class Earned:
    experience: int = 0
    coins: int = 0
    won: bool = False
    knockouts_dealt: int = 0
    knockouts_suffered: int = 0


@writing()
def credit(character: Character, battle_id: UUID, earned: Mapping[str, Earned]) -> list[Credit]:
    """Credit each of the character's fighters whose id is named, once for each battle.

    It checks no rights. One who was retired meanwhile is credited all the same.
    """
    collection = collection_of(character)
    paid = {each.fighter_id for each in credits_for(battle_id)}
    made = [
        _credit(entry.row, battle_id, earned[entry.id], collection.settings)
        for entry in [*collection.every_bogle, *collection.every_classic]
        if entry.id in earned and entry.row.pk not in paid
    ]
    if made:
        publish(character.campaign_id, character.uuid)
    return made


def credits_for(battle_id: UUID) -> list[Credit]:
    return list(Credit.objects.filter(battle=battle_id).select_related("fighter").order_by("pk"))


def _credit(fighter: Fighter, battle_id: UUID, earned: Earned, settings: Settings) -> Credit:
    record = Credit(fighter=fighter, battle=battle_id, experience=earned.experience, coins=0)
    if isinstance(fighter, ClassicFighter):
        record.coins = earned.coins
        fighter.coins += earned.coins
    else:
        record.level_before = level_for(fighter.experience, settings)
        record.level_after = level_for(fighter.experience + earned.experience, settings)
    fighter.experience += earned.experience
    fighter.battles += 1
    fighter.wins += earned.won
    fighter.knockouts_dealt += earned.knockouts_dealt
    fighter.knockouts_suffered += earned.knockouts_suffered
    fighter.save()
    record.save()
    return record
