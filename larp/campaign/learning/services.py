"""Granting things to characters, and taking them away."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from django.utils.text import capfirst

from larp.base.bulk import K, by_row, insert_all, one_row
from larp.base.refusals import Conflict
from larp.base.transactions import writing
from larp.base.validation import check_line
from larp.base.words import listed
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import get_character, rivals_of
from larp.campaign.characters.services import read_again
from larp.campaign.learning.models import Grant, Learnable, about
from larp.campaign.learning.queries import require_no_rivalry
from larp.campaign.notices.services import notify_all

DEFAULT_SOURCE = "Given by staff"
_LONGEST_SOURCE = 120

Changes = Mapping[Character, Sequence[Learnable]]
Row = tuple[Character, Sequence[Learnable]]


def learn(viewer: Viewer, character: Character, thing: Learnable, source: str) -> bool:
    """Grant a thing inside `writing()`, with no check of rights. False if it was known."""
    # A source may be made of names, each of which can be long.
    source = source if len(source) <= _LONGEST_SOURCE else f"{source[: _LONGEST_SOURCE - 1]}…"
    return bool(learn_all(viewer, [(character, [thing])], source))


@one_row()
def grant(
    viewer: Viewer, character: Character, things: Sequence[Learnable], source: str = ""
) -> Character:
    """Teach the character these things. Those that they already know are left as they are."""
    return grant_all(viewer, {0: (character, things)}, source)[0]


@writing()
def grant_all(
    viewer: Viewer, rows: Mapping[K, Row], source: str = "", *, tell: bool = True
) -> dict[K, Character]:
    """Turn off `tell` for new characters, to whom nothing is news."""
    lessons = by_row(rows, _row_reader(viewer, rows.values()))
    learned = learn_all(viewer, lessons.values(), source or DEFAULT_SOURCE)
    tell_of_grants(viewer, learned if tell else {})
    return {key: character for key, (character, _) in lessons.items()}


@one_row()
def withdraw(viewer: Viewer, character: Character, thing: Learnable) -> Character:
    """Take back a grant. Duels that have started keep the grimoire that they froze."""
    return withdraw_all(viewer, {0: (character, [thing])})[0]


@writing()
def withdraw_all(viewer: Viewer, rows: Mapping[K, Row]) -> dict[K, Character]:
    read, grants = _row_reader(viewer, rows.values()), _grants_in(rows.values())
    losses, ended = defaultdict(list), []

    def take(row: Row) -> Character:
        character, things = read(row)
        for thing in things:
            if thing.is_known_to_all:
                message = f"{capfirst(thing.mention)} is common, so everyone knows it."
                raise Conflict(f"common_{thing.kind}", message)
            if held := grants.pop((character.pk, (thing.kind, thing.pk)), None):
                if thing.IS_BOUGHT and held.rank:
                    message = f"{character} has a rank of {thing}. Refund that first."
                    raise Conflict("has_rank", message)
                losses[character].append(thing)
                ended.append(held.pk)
        return character

    characters = by_row(rows, take)
    Grant.objects.filter(pk__in=ended).delete()
    viewer.audit_all(
        (f"{thing.kind}.withdrawn", character, f"Withdrew {thing} from {character}")
        for character, things in losses.items()
        for thing in things
    )
    tell_of_withdrawals(viewer, losses)
    return characters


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


def _row_reader(viewer: Viewer, rows: Collection[Row]) -> Callable[[Row], Row]:
    """`for_change` for any of these rows, whose things may have been made common or deleted."""
    viewer.require(Role.STAFF)
    current, rivals = read_again(viewer, (character for character, _ in rows)), rivals_of(viewer)
    named = {each for _, things in rows for each in things}
    stored: dict[Learnable, Learnable] = {}
    models: set[Any] = {type(each) for each in named}
    for model in models:
        pks = [each.pk for each in named if isinstance(each, model)]
        found = model.objects.filter(campaign=viewer.campaign, pk__in=pks)
        stored |= {each: each for each in found}

    def read(row: Row) -> Row:
        character, things = current(row[0]), row[1]
        if character.pk in rivals:
            require_no_rivalry(viewer, character)
        for thing in things:
            if thing not in stored:
                raise Conflict("gone", f"Someone has just deleted {thing.mention}.")
        return character, [stored[each] for each in things]

    return read


def _grants_in(rows: Collection[Row]) -> dict[tuple[int, tuple[str, int] | None], Grant]:
    """The grants of these rows' characters, by the character's pk and the grant's `subject_key`."""
    grants = Grant.objects.filter(character__in={character.pk for character, _ in rows})
    return {(each.character_id, each.subject_key): each for each in grants}


def learn_all(viewer: Viewer, rows: Collection[Row], source: str) -> Changes:
    """As `learn`, for many. Returns what was new to each character."""
    check_line("source", source, _LONGEST_SOURCE)
    known, learned = set(_grants_in(rows)), defaultdict(list)
    for character, things in rows:
        for thing in things:
            key = character.pk, (thing.kind, thing.pk)
            if not thing.is_known_to_all and key not in known:
                known.add(key)
                learned[character].append(thing)
    pairs = [(character, each) for character, things in learned.items() for each in things]
    insert_all(
        Grant(character=to, source=source, rank=0 if thing.IS_BOUGHT else 1, **about(thing))
        for to, thing in pairs
    )
    viewer.audit_all(
        (
            f"{thing.kind}.granted",
            to,
            f"{'Taught' if thing.IS_BOUGHT else 'Granted'} {thing} to {to}",
        )
        for to, thing in pairs
    )
    return learned
