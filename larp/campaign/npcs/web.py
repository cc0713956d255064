from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import urlencode

from larp.base.web.edits import changed_values, track_changes
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.formulas.queries import visible_formulas
from larp.campaign.npcs import services, stamping
from larp.campaign.npcs.models import Template
from larp.campaign.web.forms import Values, form_page, posted, use_campaign_terms
from larp.campaign.web.pages import FORM, campaign_page, go, page_url, write


class TemplateForm(forms.ModelForm[Template]):
    class Meta:
        model = Template
        fields = services.DETAILS
        widgets = {"staff_notes": forms.Textarea({"rows": 3})}

    def __init__(self, viewer: Viewer, data: Any, initial: Values | None = None) -> None:
        super().__init__(data, initial=initial)
        use_campaign_terms(self, viewer.campaign)
        self.fields["codes"] = forms.MultipleChoiceField(
            label="Formulas, beyond the common ones",
            choices=[(f.code, f.name) for f in visible_formulas(viewer) if not f.is_common],
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        )


class StampForm(forms.Form):
    number = forms.IntegerField(
        label="How many?", min_value=1, max_value=stamping.MOST_AT_ONCE, initial=6
    )


@campaign_page(Role.STAFF)
def template_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    templates = services.visible_templates(viewer)
    return render(request, "npcs/list.html", {"templates": templates})


@campaign_page(Role.STAFF, FORM)
def new_template(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    def save(values: Values) -> HttpResponse:
        write(request, services.create_template, viewer, values)
        return go(viewer, "npcs")

    form, back = TemplateForm(viewer, posted(request)), page_url(viewer, "npcs")
    return form_page(request, form, save, title="New NPC template", button="Save", back=back)


@campaign_page(Role.STAFF, FORM)
def edit_template(request: HttpRequest, viewer: Viewer, template_id: UUID) -> HttpResponse:
    template = services.get_template(viewer, template_id)
    initial = model_to_dict(template) | {"codes": template.codes}
    form = TemplateForm(viewer, posted(request), initial)
    track_changes(form)

    def save(_: Values) -> HttpResponse:
        write(request, services.update_template, viewer, template, changed_values(form))
        return go(viewer, "npcs")

    back = page_url(viewer, "npcs")
    return form_page(request, form, save, title=f"Edit {template}", button="Save", back=back)


@campaign_page(Role.STAFF, FORM)
def stamp(request: HttpRequest, viewer: Viewer, template_id: UUID) -> HttpResponse:
    template = services.get_template(viewer, template_id)

    def save(values: Values) -> HttpResponse:
        write(request, stamping.stamp, viewer, template, values["number"])
        messages.success(request, f"Made {values['number']} from {template}.")
        query = urlencode({"q": template.name})
        return HttpResponseRedirect(f"{page_url(viewer, 'characters')}?{query}")

    form, back = StampForm(posted(request)), page_url(viewer, "npcs")
    intro = "This makes numbered NPCs from the template. You will find them under Characters."
    title = f"Make NPCs from {template}"
    return form_page(request, form, save, title=title, intro=intro, button="Make them", back=back)
