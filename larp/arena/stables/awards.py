"""What staff give to characters and take back: runes, and the right to adopt a type."""

from collections.abc import Sequence

from larp.arena.rules.runes import RUNES
from larp.arena.stables.house import RUNE_OPTIONS, require_arena
from larp.arena.stables.models import RuneHolding, UnlockableType
from larp.arena.stables.unlockables import get_unlockable
from larp.base.refusals import Conflict, Invalid
from larp.base.tabletop.fields import Choices
from larp.base.tabletop.refusals import refusing
from larp.base.transactions import writing
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character

_RUNES = Choices("runes", "Runes", RUNE_OPTIONS, least=1)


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
