from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from larp.campaigns.roles import Role
from larp.campaigns.viewer import Viewer
from larp.core.edits import Edit, require_unchanged
from larp.core.refusals import Invalid, NotFound
from larp.core.transactions import writing
from larp.core.validation import assign, name_key, save_valid
from larp.grimoire.queries import visible_formulas
from larp.npcs.models import Template

DETAILS = ("name", "caster", "bones", "full_mana", "staff_notes")


def visible_templates(viewer: Viewer) -> QuerySet[Template]:
    viewer.require(Role.STAFF)
    return viewer.campaign.npc_templates.prefetch_related("formulas")


def get_template(viewer: Viewer, template_id: UUID) -> Template:
    template = visible_templates(viewer).filter(uuid=template_id).first()
    if template is None:
        raise NotFound("template")
    return template


@writing()
def create_template(viewer: Viewer, values: Mapping[str, Any]) -> Template:
    return _save(viewer, Template(campaign=viewer.campaign), values)


@writing()
def update_template(viewer: Viewer, template: Template, changes: Mapping[str, Any]) -> Template:
    """NPCs that are already stamped stay as they are."""
    return _save(viewer, get_template(viewer, template.uuid), changes)


def _save(viewer: Viewer, template: Template, values: Mapping[str, Any]) -> Template:
    details = Edit(values)
    codes = details.pop("codes", None)
    if template.pk:
        require_unchanged(values, {"codes": template.codes})
    assign(template, details, DETAILS)
    others = visible_templates(viewer).exclude(pk=template.pk).values_list("name", flat=True)
    if name_key(template.name) in map(name_key, others):
        raise Invalid.field("name", f"There is already a template called {template}.")
    save_valid(template)
    if codes is not None:
        formulas = {formula.code: formula for formula in visible_formulas(viewer)}
        if unknown := [code for code in codes if code not in formulas]:
            raise Invalid.field("codes", f"No formula has the code {unknown[0]}.")
        template.formulas.set([formulas[code] for code in codes])
    viewer.audit("template.saved", template, f"Saved the NPC template {template}")
    return template
