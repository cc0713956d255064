"""Granting things to characters, and taking them away."""

from collections.abc import Iterable, Mapping, Sequence

from django.utils.text import capfirst

from larp.base.bulk import K, by_row
from larp.base.refusals import Conflict, Invalid
from larp.base.transactions import writing
from larp.base.validation import save_valid
from larp.base.words import listed
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character
from larp.campaign.learning.models import Grant, Learnable, about
from larp.campaign.learning.queries import has_learned, require_no_rivalry
from larp.campaign.notices.services import notify_all

DEFAULT_SOURCE = "Given by staff"
_LONGEST_SOURCE = 120

Changes = Mapping[Character, Sequence[Learnable]]


def learn(viewer: Viewer, character: Character, thing: Learnable, source: str) -> bool:
    """Grant a thing inside `writing()`, with no check of rights. False if it was known."""
    is_new = not has_learned(character, thing)
    if is_new:
        # A source may be made of names, each of which can be long.
        source = source if len(source) <= _LONGEST_SOURCE else f"{source[: _LONGEST_SOURCE - 1]}…"
        rank = 0 if thing.IS_BOUGHT else 1
        save_valid(Grant(character=character, source=source, rank=rank, **about(thing)))
        verb = "Taught" if thing.IS_BOUGHT else "Granted"
        viewer.audit(f"{thing.kind}.granted", character, f"{verb} {thing} to {character}")
    return is_new


@writing()
def grant(
    viewer: Viewer, character: Character, things: Sequence[Learnable], source: str = ""
) -> Character:
    """Teach the character these things. Those that they already know are left as they are."""
    character = for_change(viewer, character)
    if len(source) > _LONGEST_SOURCE:
        raise Invalid.field("source", f"Keep this to {_LONGEST_SOURCE} characters.")
    current = map(_as_stored, things)
    new = [each for each in current if learn(viewer, character, each, source or DEFAULT_SOURCE)]
    tell_of_grants(viewer, {character: new})
    return character


@writing()
def withdraw(viewer: Viewer, character: Character, thing: Learnable) -> Character:
    """Take back a grant. Duels that have started keep the grimoire that they froze."""
    character, thing = for_change(viewer, character), _as_stored(thing)
    grants = character.grants.filter(**about(thing))
    if thing.is_known_to_all:
        message = f"{capfirst(thing.mention)} is common, so everyone knows it."
        raise Conflict(f"common_{thing.kind}", message)
    if thing.IS_BOUGHT and grants.filter(rank__gt=0).exists():
        raise Conflict("has_rank", f"{character} has a rank of {thing}. Refund that first.")
    if grants.delete()[0]:
        viewer.audit(f"{thing.kind}.withdrawn", character, f"Withdrew {thing} from {character}")
        tell_of_withdrawals(viewer, {character: [thing]})
    return character


def for_change(viewer: Viewer, character: Character) -> Character:
    """The character, if the viewer may change what they know."""
    viewer.require(Role.STAFF)
    character = get_character(viewer, character.uuid)
    require_no_rivalry(viewer, character)
    return character


def tell_of_grants(viewer: Viewer, grants: Changes) -> None:
    _tell(viewer, grants, "granted", "added {things} to your {book}")


def tell_of_withdrawals(viewer: Viewer, losses: Changes) -> None:
    _tell(viewer, losses, "withdrawn", "took {things} out of your {book}")


def _tell(viewer: Viewer, changes: Changes, verb: str, deed: str) -> None:
    def words(things: Iterable[Learnable], book: str) -> str:
        names = listed(each.mention for each in things)
        return f"{viewer.member} {deed.format(things=names, book=book)}."

    for model in dict.fromkeys(type(each) for things in changes.values() for each in things):
        news = {
            character: words(alike, model.BOOK)
            for character, things in changes.items()
            if (alike := [each for each in things if isinstance(each, model)])
        }
        notify_all(viewer, f"{model.kind}.{verb}", news)


def _as_stored(thing: Learnable) -> Learnable:
    """Read it again, since it may have been made common or deleted meanwhile."""
    stored = type(thing)._default_manager.filter(pk=thing.pk).first()
    if stored is None:
        raise Conflict("gone", f"Someone has just deleted {thing.mention}.")
    return stored


@writing()
def grant_all(
    viewer: Viewer, rows: Mapping[K, tuple[Character, Sequence[Learnable]]], source: str = ""
) -> None:
    viewer.require(Role.STAFF)
    by_row(rows, lambda row: grant(viewer, *row, source))


@writing()
def withdraw_all(viewer: Viewer, rows: Mapping[K, tuple[Character, Sequence[Learnable]]]) -> None:
    viewer.require(Role.STAFF)
    by_row(rows, lambda row: [withdraw(viewer, row[0], thing) for thing in row[1]])
