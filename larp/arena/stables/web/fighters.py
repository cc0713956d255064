"""Renaming and retiring, for Bogles and Classic fighters alike."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from larp.arena.stables.access import get_fighter
from larp.arena.stables.fighters import change_fighter
from larp.arena.stables.models import LONGEST_NAME, Bogle, Fighter
from larp.arena.stables.web.pages import arena_page
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import BUTTON, FORM, flash_result, go, page_url, write

Kind = type[Fighter]


class NameForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)


@arena_page(Role.PLAYER, FORM)
def rename(request: HttpRequest, viewer: Viewer, fighter_id: UUID, kind: Kind) -> HttpResponse:
    fighter = get_fighter(viewer, kind, fighter_id)
    back = _page_of(viewer, fighter)

    def save(_: Values) -> HttpResponse:
        changes = changed_values(form)
        write(request, change_fighter, viewer, fighter, name=changes.get("name"), seen=changes.seen)
        return HttpResponseRedirect(back)

    form = NameForm(posted(request), initial={"name": fighter.name})
    track_changes(form)
    return form_page(request, form, save, title=f"Rename {fighter}", button="Rename", back=back)


@arena_page(Role.PLAYER, BUTTON)
def retire(request: HttpRequest, viewer: Viewer, fighter_id: UUID, kind: Kind) -> HttpResponse:
    fighter = get_fighter(viewer, kind, fighter_id)
    with flash_result(request, f"{fighter} has retired, and can be brought back at any time."):
        write(request, change_fighter, viewer, fighter, is_retired=True)
    return go(viewer, "stable", fighter.character.uuid)


@arena_page(Role.PLAYER, BUTTON)
def bring_back(request: HttpRequest, viewer: Viewer, fighter_id: UUID, kind: Kind) -> HttpResponse:
    fighter = get_fighter(viewer, kind, fighter_id)
    with flash_result(request, f"{fighter} is back."):
        write(request, change_fighter, viewer, fighter, is_retired=False)
    return HttpResponseRedirect(_page_of(viewer, fighter))


def _page_of(viewer: Viewer, fighter: Fighter) -> str:
    return page_url(viewer, "bogle" if isinstance(fighter, Bogle) else "classic", fighter.uuid)
