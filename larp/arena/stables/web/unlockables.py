"""Staff's forms for a type of Bogle of the campaign's own."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from larp.arena.rules.bogle_types import TYPES
from larp.arena.rules.bogles import type_values
from larp.arena.stables import unlockables
from larp.arena.stables.unlockables import FIELDS, details_of, get_unlockable
from larp.arena.stables.web.pages import arena_page
from larp.base.tabletop.fields import Values
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.revisions import Stored, revising_page
from larp.campaign.web.pages import BUTTON, FORM, flash_result, go, page_url, write


@arena_page(Role.STAFF, FORM)
def new_type(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    start = type_values(TYPES["thump"]) | {"name": "", "role": "", "look": "wisp"}

    def save(changes: Values, revision: int | None) -> HttpResponse:
        row = write(request, unlockables.add_type, viewer, {**start, **changes})
        messages.success(request, f"Added {row}. No player knows of it until you grant it.")
        return go(viewer, "stables")

    return revising_page(
        request,
        Stored(FIELDS, start, 0),
        save,
        "stables/type.html",
        title="A new type of Bogle",
        intro="It starts with a Thump's figures. A Bogle costs its level in points whatever its "
        "type, so lower one figure for each that you raise.",
        back=page_url(viewer, "stables"),
    )


@arena_page(Role.STAFF, FORM)
def edit_type(request: HttpRequest, viewer: Viewer, bogle_type_id: UUID) -> HttpResponse:
    row = get_unlockable(viewer, bogle_type_id)

    def save(changes: Values, revision: int | None) -> HttpResponse:
        saved = write(request, unlockables.change_type, viewer, row, changes, revision)
        messages.success(request, f"Saved {saved}.")
        return go(viewer, "stables")

    return revising_page(
        request,
        Stored(FIELDS, details_of(row), row.revision),
        save,
        "stables/type.html",
        title=str(row),
        intro="Its Bogles change with it, except in battles that have begun.",
        back=page_url(viewer, "stables"),
        deletable=None if row.bogles.exists() else row,
    )


@arena_page(Role.STAFF, BUTTON)
def delete(request: HttpRequest, viewer: Viewer, bogle_type_id: UUID) -> HttpResponse:
    row = get_unlockable(viewer, bogle_type_id)
    with flash_result(request, f"Deleted {row}."):
        write(request, unlockables.delete_type, viewer, row)
    return go(viewer, "stables")
