from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any
from uuid import UUID

from larp.base.bulk import K, by_row, one_row, save_all
from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import assign, name_key, require_valid
from larp.campaign.campaigns.feed import ACCESS, EVERYONE, publish
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import DETAILS, Character, Engagement
from larp.campaign.characters.queries import is_rival, plays, visible_characters
from larp.campaign.fields.access import require_may_hand_over

Details = Mapping[str, Any]


def read_again(viewer: Viewer, characters: Iterable[Character]) -> Callable[[Character], Character]:
    """`get_character` for any of these characters, at the cost of one query for them all."""
    found = visible_characters(viewer).filter(pk__in={each.pk for each in characters})
    stored = {each.pk: each for each in found.order_by()}

    def current(character: Character) -> Character:
        if character.pk not in stored:
            raise NotFound("character")
        return stored[character.pk]

    return current


@writing()
def create_characters(viewer: Viewer, rows: Mapping[K, Details]) -> dict[K, Character]:
    viewer.require(Role.STAFF)
    drafts = {key: (Character(campaign=viewer.campaign), row) for key, row in rows.items()}
    register = _Register(viewer.campaign, drafts.values())
    created = by_row(drafts, lambda draft: register.set_details(*draft))
    save_all(created.values())
    viewer.audit_all(("character.created", each, f"Created {each}") for each in created.values())
    return created


@one_row()
def update_character(viewer: Viewer, character: Character, changes: Details) -> Character:
    return update_characters(viewer, {0: (character, changes)})[0]


@writing()
def update_characters(
    viewer: Viewer, rows: Mapping[K, tuple[Character, Details]]
) -> dict[K, Character]:
    """Change only the named details. Players may change their own notes; the rest takes staff."""
    current = read_again(viewer, (character for character, _ in rows.values()))
    edits = by_row(rows, lambda row: (current(row[0]), row[1]))
    register, topics = _Register(viewer.campaign, edits.values()), set()

    def update(edit: tuple[Character, Details]) -> Character:
        character, changes = edit
        if not (plays(viewer, character) and set(changes) <= {"player_notes"}):
            viewer.require(Role.STAFF)
        if changes.get("player", character.player) != character.player:
            _require_may_change_hands(viewer, character)
            topics.add(ACCESS)
        public = character.name, character.status, character.caster
        register.set_details(character, changes)
        # These show beyond the sheet: on the ladder, in challenges and in tournaments.
        if public != (character.name, character.status, character.caster):
            topics.add(EVERYONE)
        return character

    updated = by_row(edits, update)
    save_all(updated.values(), [*DETAILS, "name_key", "sort_key"])
    publish(viewer.campaign.pk, *topics)
    viewer.audit_all(
        ("character.changed", character, f"Changed {', '.join(changes)} of {character}")
        for character, changes in edits.values()
        if changes
    )
    return updated


def engage(contest: UUID, first: Character, second: Character) -> None:
    Engagement.objects.get_or_create(contest=contest, character=first, rival=second)
    Engagement.objects.get_or_create(contest=contest, character=second, rival=first)


def disengage(contest: UUID) -> None:
    Engagement.objects.filter(contest=contest).delete()


def _require_may_change_hands(viewer: Viewer, character: Character) -> None:
    # Else a duelist on the staff could shed their own side, or adopt the other, and look.
    is_involved = plays(viewer, character) or is_rival(viewer, character)
    if is_involved and character.engagements.exists():
        raise Conflict("own_duel", f"{character} is in a duel of yours. Finish the duel first.")
    require_may_hand_over(viewer, character)


class _Register:
    """The players, cabals and names that some edits are checked against, read once for them all."""

    def __init__(self, campaign: Campaign, edits: Collection[tuple[Character, Details]]) -> None:
        def wanted(name: str) -> list[Any]:
            return [each for old, new in edits if (each := new.get(name, getattr(old, name)))]

        players = campaign.members.filter(pk__in={each.pk for each in wanted("player")})
        cabals = campaign.cabals.filter(pk__in={each.pk for each in wanted("cabal")})
        self._players = {None, *players.values_list("pk", flat=True)}
        self._cabals = {None, *cabals.values_list("pk", flat=True)}
        keys = {name_key(name.replace("\0", "")) for name in wanted("name")}
        namesakes = campaign.characters.filter(name_key__in=keys)
        self._taken = Counter[tuple[int | None, str]](namesakes.values_list("player", "name_key"))

    def set_details(self, character: Character, details: Details) -> Character:
        """Set them without saving, or raise a Refusal."""
        self._taken[character.player_id, character.name_key] -= bool(character.pk)
        assign(character, details, DETAILS)
        if character.player_id not in self._players:
            raise Invalid.field("player", "There is no such player in this campaign.")
        if character.cabal_id not in self._cabals:
            raise Invalid.field("cabal", "There is no such cabal in this campaign.")
        character.name_key = name_key(character.name)
        if self._taken[character.player_id, character.name_key] > 0:
            owner = (
                f"{character.player} already has a" if character.player else "There is already a"
            )
            raise Invalid.field("name", f"{owner} character called {character.name}.")
        require_valid(character, check_relations=False)
        self._taken[character.player_id, character.name_key] += 1
        return character
