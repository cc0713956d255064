"""Adopting Bogles."""

from collections import Counter
from collections.abc import Collection
from itertools import count

from larp.arena.rules.bogle_types import TYPES
from larp.arena.stables.collection import collection_of
from larp.arena.stables.fighters import free_name, names_in_use, require_room
from larp.arena.stables.house import arena_settings
from larp.arena.stables.models import Bogle
from larp.arena.stables.queries import get_keeper
from larp.arena.stables.unlockables import types_open_to
from larp.base.bidi import isolated
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import name_key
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
