from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from larp.base.edits import Edit, require_unchanged
from larp.base.refusals import Invalid, NotFound
from larp.base.transactions import writing
from larp.base.validation import assign, name_key, save_valid
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.casters import NUMBERS, caster_with, check_numbers, numbers_used_by
from larp.campaign.formulas.services import formulas_coded
from larp.campaign.npcs.models import Template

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
    return _save(viewer, Template(campaign=viewer.campaign, caster=caster_with(values)), values)


@writing()
def update_template(viewer: Viewer, template: Template, changes: Mapping[str, Any]) -> Template:
    """Change an NPC template. NPCs that are already stamped stay as they are."""
    return _save(viewer, get_template(viewer, template.uuid), changes)


def _save(viewer: Viewer, template: Template, values: Mapping[str, Any]) -> Template:
    details = Edit(values)
    codes = details.pop("codes", None)
    if template.pk:
        require_unchanged(values, {"codes": template.codes})
    stored = {name: getattr(template, name) for name in NUMBERS}
    assign(template, details, DETAILS)
    if "caster" in details:
        for name in set(NUMBERS) - set(numbers_used_by(template.caster)):
            if getattr(template, name) == stored[name]:
                setattr(template, name, 0)
    others = visible_templates(viewer).exclude(pk=template.pk).values_list("name", flat=True)
    if name_key(template.name) in map(name_key, others):
        raise Invalid.field("name", f"There is already a template called {template}.")
    save_valid(template)
    changed = {
        name: details[name] for name in NUMBERS if getattr(template, name) not in (0, stored[name])
    }
    check_numbers(viewer.campaign, template.caster, changed)
    if codes is not None:
        template.formulas.set(formulas_coded(viewer, codes))
    viewer.audit("template.saved", template, f"Saved the NPC template {template}")
    return template
