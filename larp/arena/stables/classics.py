"""Recruiting, equipping and training Classic fighters."""

from larp.arena.rules import classic
from larp.arena.rules.gear import FISTS
from larp.arena.stables.collection import ClassicEntry
from larp.arena.stables.fighters import free_name, require_room
from larp.arena.stables.house import arena_settings
from larp.arena.stables.models import ClassicFighter, Purchase
from larp.arena.stables.queries import get_fighter, get_keeper, require_spender
from larp.arena.stables.upgrades import ABILITIES, Offer, lessons_for, offers_for
from larp.base.refusals import Conflict, Invalid
from larp.base.tabletop.refusals import refusing
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character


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
