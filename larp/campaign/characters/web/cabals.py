from uuid import UUID

from django import forms
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters import cabals
from larp.campaign.characters.models import Cabal
from larp.campaign.web.forms import Values, form_page, posted
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, write


class CabalForm(forms.ModelForm[Cabal]):
    class Meta:
        model = Cabal
        fields = ("name", "is_secret")


@campaign_page(Role.PLAYER)
def cabal_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "characters/cabals.html", {"cabals": cabals.with_members(viewer)})


@campaign_page(Role.STAFF, FORM)
def new_cabal(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        write(request, cabals.create_cabal, viewer, **values)
        return go(viewer, "cabals")

    form, back = CabalForm(posted(request)), page_url(viewer, "cabals")
    return form_page(request, form, save, title="New cabal", button="Found it", back=back)


@campaign_page(Role.STAFF, FORM)
def edit_cabal(request: HttpRequest, viewer: Viewer, cabal_id: UUID) -> HttpResponse:
    cabal = cabals.get_cabal(viewer, cabal_id)
    form = CabalForm(posted(request), initial=model_to_dict(cabal))
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        write(request, cabals.update_cabal, viewer, cabal, changed_values(form))
        return go(viewer, "cabals")

    back = page_url(viewer, "cabals")
    return form_page(request, form, save, title=f"Edit {cabal}", button="Save", back=back)
