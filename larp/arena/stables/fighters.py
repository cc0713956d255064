"""What is done alike to Bogles and to Classic fighters: naming, retiring and bringing back."""

from larp.arena.stables.collection import collection_of
from larp.arena.stables.models import LONGEST_NAME, Bogle, Fighter
from larp.arena.stables.queries import F, get_fighter
from larp.base.edits import Edit, Seen, require_unchanged
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import check_line, name_key
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character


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
