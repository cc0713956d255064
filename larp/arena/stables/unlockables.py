"""Types of Bogle that staff add. Each is unknown to a player until it is granted or fielded."""

from uuid import UUID

from django.db.models import QuerySet

from larp.arena.rules import bogles
from larp.arena.rules.bogle_types import TYPES, BogleType
from larp.arena.rules.settings import Settings
from larp.arena.stables.house import require_arena
from larp.arena.stables.models import UnlockableType
from larp.base.refusals import Conflict, Invalid, NotFound
from larp.base.tabletop.fields import Choice, Option, Values, clean
from larp.base.tabletop.refusals import refusing
from larp.base.tabletop.stored_values import changes_in_words, require_fresh, salvage
from larp.base.transactions import writing
from larp.base.validation import name_key
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character

_LOOKS = ("wisp", "shroom", "hoot", "snap", *TYPES)
_LOOK = Choice("look", "Look", [Option(key, key.title(), picture=f"{key}-2") for key in _LOOKS])
FIELDS = (_LOOK, *bogles.TYPE_FIELDS)


def details_of(row: UnlockableType) -> Values:
    return salvage(FIELDS, row.details)


def as_type(row: UnlockableType) -> BogleType:
    details = details_of(row)
    asked = {field.name: details[field.name] for field in bogles.TYPE_FIELDS}
    return bogles.added_type(str(row.uuid), asked, details["look"])


def types_open_to(character: Character, settings: Settings) -> dict[str, BogleType]:
    """The types that a character may adopt, by key: granted ones, then the built-in ones."""
    granted = {str(row.uuid): as_type(row) for row in character.unlocked_types.all()}
    return granted | bogles.types(settings)


def all_unlockables(viewer: Viewer) -> QuerySet[UnlockableType]:
    viewer.require(Role.STAFF)
    require_arena(viewer.campaign)
    return viewer.campaign.unlockable_types.all()


def get_unlockable(viewer: Viewer, type_id: UUID) -> UnlockableType:
    row = all_unlockables(viewer).filter(uuid=type_id).first()
    if row is None:
        raise NotFound("type of Bogle")
    return row


@writing()
def add_type(viewer: Viewer, details: Values) -> UnlockableType:
    checked = _checked(details, all_unlockables(viewer))
    row = UnlockableType.objects.create(campaign=viewer.campaign, details=checked)
    viewer.audit("bogle_type.added", row, f"Added the Bogle type {row}")
    return row


@writing()
def change_type(
    viewer: Viewer, row: UnlockableType, changes: Values, revision: int | None = None
) -> UnlockableType:
    """Change a type, and its Bogles with it, except in battles that have begun."""
    row = get_unlockable(viewer, row.uuid)
    before = details_of(row)
    after = _checked({**before, **changes}, all_unlockables(viewer).exclude(pk=row.pk))
    if words := changes_in_words(FIELDS, before, after):
        require_fresh(revision, row.revision, str(row))
        viewer.audit("bogle_type.changed", None, f"For the Bogle type {row}, set {words}")
        row.details, row.revision = after, row.revision + 1
        row.save()
    return row


@writing()
def delete_type(viewer: Viewer, row: UnlockableType) -> Campaign:
    row = get_unlockable(viewer, row.uuid)
    if row.bogles.exists():
        raise Conflict(
            "in_use", f"Someone has adopted a {row}. Take the type back to stop further adoptions."
        )
    viewer.audit("bogle_type.deleted", None, f"Deleted the Bogle type {row}")
    row.delete()
    return viewer.campaign


@refusing()
def _checked(details: Values, others: QuerySet[UnlockableType]) -> Values:
    checked = clean(FIELDS, details)
    taken = [*map(str, others), *(each.name for each in TYPES.values())]
    if name_key(checked["name"]) in map(name_key, taken):
        raise Invalid.field("name", f"There is already a type called {checked['name']}.")
    return checked
