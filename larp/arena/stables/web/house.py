"""What hides the arena's pages while it is off, and the organiser's switch and house numbers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from larp.arena.rules.bogle_types import TYPES
from larp.arena.stables.house import (
    SECTIONS,
    USUAL,
    house_of,
    require_arena,
    set_house_numbers,
    switch_arena,
)
from larp.base.refusals import NotFound
from larp.base.tabletop.fields import Field, Number, Values
from larp.base.tabletop.stored_values import changes_in_words
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.dice_forms.revisions import Stored, revising_page
from larp.campaign.web.pages import (
    BUTTON,
    FORM,
    READ,
    View,
    campaign_page,
    flash_result,
    go,
    page_url,
    write,
)

Page = Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponse]


def arena_page(role: Role, methods: Sequence[str] = READ) -> Callable[[Page], View]:
    """A campaign's page that does not exist while its arena is off."""

    def decorate(view: Page) -> View:
        @campaign_page(Role.PLAYER, methods)
        @wraps(view)
        def respond(request: HttpRequest, viewer: Viewer, /, **ids: Any) -> HttpResponse:
            require_arena(viewer.campaign)
            viewer.require(role)
            return view(request, viewer, **ids)

        return respond

    return decorate


@campaign_page(Role.ORGANISER)
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    values = house_of(viewer.campaign).values
    sections = [
        (slugify(title), title, changes_in_words(fields, USUAL, values))
        for title, fields in SECTIONS.items()
    ]
    types = {kind.name for kind in TYPES.values()}
    lists = {
        "House numbers": [each for each in sections if each[1] not in types],
        "Each type of Bogle": [each for each in sections if each[1] in types],
    }
    return render(request, "stables/house.html", {"lists": lists})


@campaign_page(Role.ORGANISER, BUTTON)
def switch(request: HttpRequest, viewer: Viewer, is_on: bool) -> HttpResponse:
    outcome = "on." if is_on else "off. Its stables and battles are kept."
    with flash_result(request, f"The arena is {outcome}"):
        write(request, switch_arena, viewer, is_on)
    return go(viewer, "arena-settings")


@campaign_page(Role.ORGANISER, FORM)
def section_page(request: HttpRequest, viewer: Viewer, section_key: str) -> HttpResponse:
    title, fields = _section(section_key)
    house = house_of(viewer.campaign)

    def save(changes: Values, revision: int | None) -> HttpResponse:
        write(request, set_house_numbers, viewer, changes, revision)
        messages.success(request, f"Saved the numbers under “{title}”.")
        return go(viewer, "arena-settings")

    values = {field.name: house.values[field.name] for field in fields}
    return revising_page(
        request,
        Stored([_with_usual(field, values) for field in fields], values, house.revision),
        save,
        "stables/numbers.html",
        title=f"Arena numbers: {title}",
        intro="Battles that have begun keep the numbers that they began with.",
        back=page_url(viewer, "arena-settings"),
        section_key=section_key,
        is_changed=bool(changes_in_words(fields, USUAL, values)),
    )


@campaign_page(Role.ORGANISER, BUTTON)
def restore(request: HttpRequest, viewer: Viewer, section_key: str) -> HttpResponse:
    title, fields = _section(section_key)
    with flash_result(request, f"The numbers under “{title}” are the usual ones again."):
        write(request, set_house_numbers, viewer, {each.name: USUAL[each.name] for each in fields})
    return go(viewer, "arena-settings")


def _with_usual(field: Field, values: Values) -> Field:
    if not isinstance(field, Number) or values[field.name] == USUAL[field.name]:
        return field
    return replace(field, help=f"{field.help} Usually {USUAL[field.name]}.".strip())


def _section(key: str) -> tuple[str, Sequence[Field]]:
    for title, fields in SECTIONS.items():
        if slugify(title) == key:
            return title, fields
    raise NotFound("section of the arena's numbers")
