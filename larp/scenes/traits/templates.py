"""The traits of NPC templates. Referees may read these, and nothing else of a template."""

from typing import Any
from uuid import UUID

from larp.base.refusals import NotFound
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.npcs.models import Template
from larp.scenes.traits.models import Profile, TemplateTraits
from larp.scenes.traits.rulesets import Rules


def templates_with_traits(viewer: Viewer, rules: Rules) -> list[tuple[Template, dict[str, Any]]]:
    viewer.require(Role.REFEREE)
    stored = dict(rules.ruleset.template_traits.values_list("template", "traits"))
    return [
        (template, rules.open_traits(stored.get(template.pk, {})))
        for template in viewer.campaign.npc_templates.all()
    ]


def template_traits(
    viewer: Viewer, rules: Rules, template_id: UUID
) -> tuple[Template, dict[str, Any]]:
    viewer.require(Role.REFEREE)
    template = viewer.campaign.npc_templates.filter(uuid=template_id).first()
    if template is None:
        raise NotFound("template")
    return template, rules.open_traits(traits_row(template, rules).traits)


def traits_row(template: Template, rules: Rules) -> TemplateTraits:
    """A template's traits in a system: an unsaved row, if it has none yet."""
    row = template.traits.filter(ruleset=rules.ruleset).first()
    return row or TemplateTraits(template=template, ruleset=rules.ruleset)


def inherit_traits(template: Template, npc: Character) -> None:
    """Copy a template's traits to an NPC, even in systems that are off."""
    Profile.objects.bulk_create(
        Profile(
            character=npc,
            ruleset_id=row.ruleset_id,
            traits=row.traits,
            format_version=row.format_version,
        )
        for row in template.traits.all()
    )
