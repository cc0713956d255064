"""The list of skills, and how a campaign's are bought."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.search import filter_by_search
from larp.base.validation import name_key
from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import own_characters
from larp.campaign.learning.queries import readable
from larp.campaign.skills.models import Skill, SkillSettings
from larp.campaign.skills.queries import paying_pools, settings_of, waiting_requests
from larp.campaign.skills.services import USUAL_POOL, change_settings
from larp.campaign.web.forms import Values, form_field, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, paged, write

# No pool's key, since it is no slug.
_NEW_POOL = "+"


class SettingsForm(forms.Form):
    pool = forms.ChoiceField(
        label="Skills are paid in",
        widget=forms.RadioSelect,
        help_text="A refund always goes back to the pool that paid.",
    )
    needs_approval = form_field(SkillSettings, "needs_approval")

    def __init__(self, viewer: Viewer, data: Any) -> None:
        settings = settings_of(viewer.campaign)
        stored = settings.pool.key if settings.pool else ""
        self.pools = {pool.key: pool for pool in viewer.campaign.pools.all()}
        choices = {pool.key: str(pool) for pool in paying_pools(viewer.campaign)}
        by_name = {name_key(pool.name): key for key, pool in self.pools.items()}
        usual = by_name.get(name_key(USUAL_POOL), _NEW_POOL)
        if usual == _NEW_POOL:
            choices[usual] = f"A new pool, called {USUAL_POOL}"
        initial = {"pool": stored or usual, "needs_approval": settings.needs_approval}
        super().__init__(data, initial=initial)
        self.fields["pool"].choices = choices  # type: ignore[attr-defined]
        track_changes(self, pool=stored)

    def values(self) -> Values:
        key = self.cleaned_data["pool"]
        return self.cleaned_data | {"pool": self.pools.get(key, key or None)}


def matching(viewer: Viewer, search: str) -> QuerySet[Skill]:
    return filter_by_search(readable(viewer, Skill), search, "name", "description")


@campaign_page(Role.PLAYER)
def skill_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    search = request.GET.get("q", "")
    found = matching(viewer, search)
    is_found = found.exists()
    page = paged(request, (found if is_found else readable(viewer, Skill)).defer("text"))
    context = {
        "kind": Skill.kind,
        "search": search,
        "is_found": is_found,
        "abilities": page,
        "page": page,
        "buyers": own_characters(viewer).filter(status=Character.Status.ACTIVE),
    }
    if viewer.is_staff:
        settings, waiting = settings_of(viewer.campaign), waiting_requests(viewer).count()
        context |= {"settings": settings, "waiting": waiting}
    return render(request, "skills/list.html", context)


@campaign_page(Role.STAFF, FORM)
def settings_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SettingsForm(viewer, posted(request))

    def save(values: Values) -> HttpResponse:
        changes = changed_values(form, SettingsForm.values)
        if make_pool := values["pool"] == _NEW_POOL:
            changes.pop("pool", None)
        settings = write(request, change_settings, viewer, changes, make_pool=make_pool)
        hint = " Nobody has any yet: award some to each character." if make_pool else ""
        messages.success(request, f"Skills are paid in {settings.pool}.{hint}")
        return go(viewer, "skills")

    context = {"title": "How skills are bought", "button": "Save"}
    return form_page(request, form, save, back=page_url(viewer, "skills"), **context)
