"""The pages that rituals, spells and skills share: writing, reading, revising and deleting one."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import path

from larp.base.web.routes import Routes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.learning import catalogue
from larp.campaign.learning.cards import CardReader, versions_as_read, whole_cards
from larp.campaign.learning.models import Ability, Version
from larp.campaign.learning.queries import get_ability
from larp.campaign.learning.web.forms import AbilityForm
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, campaign_page, go, local_next, page_url, write

Form = type[AbilityForm]
ReaderFor = Callable[[Viewer], CardReader]


def catalogue_pages(form: Form, card_reader: ReaderFor = whole_cards) -> Routes:
    """The routes `new-KIND`, `KIND`, `edit-KIND` and `delete-KIND`. Each kind has its own list."""
    kind, given = form.model.kind, {"form_class": form}
    one = f"{kind}s/<uuid:{kind}_id>"
    return [
        path(f"{kind}s/new/", new, given, name=f"new-{kind}"),
        path(f"{one}/", ability_page, {**given, "card_reader": card_reader}, name=kind),
        path(f"{one}/edit/", revise, given, name=f"edit-{kind}"),
        path(f"{one}/delete/", delete, given, name=f"delete-{kind}"),
    ]


@campaign_page(Role.STAFF, FORM)
def new(request: HttpRequest, viewer: Viewer, form_class: Form) -> HttpResponse:
    form, kind = form_class(viewer, posted(request)), form_class.model.kind
    # A research project's page sends the name that was proposed, and asks for the result.
    form.initial["name"], asker = request.GET.get("name", ""), local_next(request)

    def save(_: Values) -> HttpResponse:
        ability = write(request, catalogue.create_ability, viewer, form.model, form.values())
        if asker:
            return HttpResponseRedirect(f"{asker}?subject={ability.uuid}")
        unknown = " Nobody knows it yet: grant it from a sheet." if ability.is_secret else ""
        messages.success(request, f"Saved {ability}.{unknown}")
        return go(viewer, f"{kind}s")

    context = {"title": f"New {kind}", "button": "Save", "back": page_url(viewer, f"{kind}s")}
    return form_page(request, form, save, form.page_template, **context)


@campaign_page(Role.STAFF, FORM)
def revise(request: HttpRequest, viewer: Viewer, form_class: Form, **ids: UUID) -> HttpResponse:
    ability = _named(viewer, form_class, ids)
    form = form_class(viewer, posted(request), ability)

    def save(_: Values) -> HttpResponse:
        revise_ability: Callable[..., Ability] = catalogue.revise_ability
        write(request, revise_ability, viewer, ability, **form.erratum())
        return go(viewer, ability.kind, ability.uuid)

    back = page_url(viewer, ability.kind, ability.uuid)
    context = {"title": f"Revise {ability}", "button": "Save", "back": back}
    return form_page(request, form, save, form.page_template, **context)


@campaign_page(Role.PLAYER)
def ability_page(
    request: HttpRequest, viewer: Viewer, form_class: Form, card_reader: ReaderFor, **ids: UUID
) -> HttpResponse:
    ability, read = _named(viewer, form_class, ids), card_reader(viewer)
    context = {
        "ability": ability,
        "card": read(ability.card()),
        "terms": ability.terms(viewer.campaign),
        "versions": [
            (each, _changes_in_words(viewer, form_class, each))
            for each in versions_as_read(viewer, ability, read)
        ],
    }
    if viewer.is_staff:
        grants = ability.grants.select_related("character__player").order_by("character__sort_key")
        context |= {"grants": grants, "why_kept": catalogue.why_kept(ability)}
    return render(request, [f"{ability.kind}s/detail.html", "learning/ability.html"], context)


@campaign_page(Role.STAFF, BUTTON)
def delete(request: HttpRequest, viewer: Viewer, form_class: Form, **ids: UUID) -> HttpResponse:
    ability = _named(viewer, form_class, ids)
    write(request, catalogue.delete_ability, viewer, ability)
    messages.success(request, f"{ability} is deleted.")
    return go(viewer, f"{ability.kind}s")


def _named(viewer: Viewer, form: Form, ids: dict[str, UUID]) -> Ability:
    return get_ability(viewer, form.model, ids[f"{form.model.kind}_id"])


def _changes_in_words(viewer: Viewer, form: Form, version: Version) -> list[tuple[str, ...]]:
    return [
        (
            str(form.model._meta.get_field(name).verbose_name),  # type: ignore[union-attr]
            *(form.in_words(viewer, name, value) for value in values),
        )
        for name, *values in version.changes
    ]
