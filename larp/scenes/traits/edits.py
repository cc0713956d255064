"""Changing traits. Only those that are named change."""

from larp.base.tabletop.fields import Values
from larp.base.tabletop.stored_values import require_fresh
from larp.base.transactions import writing
from larp.base.words import listed
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.notices.services import notify
from larp.campaign.npcs.models import Template
from larp.campaign.npcs.services import get_template
from larp.scenes.traits.access import get_profile, require_editor
from larp.scenes.traits.campaign_time import moment
from larp.scenes.traits.models import Profile, TemplateTraits
from larp.scenes.traits.profiles import healing_of, person_in, save_and_tell, write_condition
from larp.scenes.traits.rulesets import Rules, get_rules
from larp.scenes.traits.templates import traits_row


@writing()
def set_traits(
    viewer: Viewer, character: Character, key: str, traits: Values, revision: int | None = None
) -> Profile:
    """Change a character's traits. An open scene keeps those that they joined it with."""
    rules = get_rules(viewer.campaign, key)
    profile = get_profile(viewer, character.uuid, rules)
    require_editor(viewer, profile)
    require_fresh(revision, profile.traits_revision, f"the traits of {character}")
    before, after = profile.traits, rules.change_traits(profile.traits, traits)
    if after == before:
        return profile
    if profile.condition and profile.held_by is None:
        # Time that has passed heals at the rate of the traits that they had then.
        person = person_in(profile, rules, moment(viewer.campaign))
        if healing := healing_of(profile, person):
            healing.save()
            profile = write_condition(viewer, character, key, person.condition)
    profile.traits = after
    profile.traits_revision += 1
    profile.revision += 1
    save_and_tell(profile)
    viewer.audit("traits.changed", character, _summary(rules, before, after, str(character)))
    notify(viewer, character, "traits.changed", _notice(viewer, rules, before, after))
    return profile


@writing()
def set_template_traits(
    viewer: Viewer, template: Template, key: str, traits: Values, revision: int | None = None
) -> TemplateTraits:
    """Change a template's traits. NPCs that are already stamped stay as they are."""
    template = get_template(viewer, template.uuid)
    rules = get_rules(viewer.campaign, key)
    row = traits_row(template, rules)
    whose = f"the NPC template {template}"
    require_fresh(revision, row.revision, f"the traits of {whose}")
    before, row.traits = row.traits, rules.change_traits(row.traits, traits)
    if row.traits != before:
        row.revision += 1
        row.save()
        viewer.audit("template.saved", template, _summary(rules, before, row.traits, whose))
    return row


def _summary(rules: Rules, before: Values, after: Values, whose: str) -> str:
    if not before:
        return f"Gave {rules.name} traits to {whose}"
    return f"Changed {', '.join(_changed(rules, before, after))} of {whose} in {rules.name}"


def _notice(viewer: Viewer, rules: Rules, before: Values, after: Values) -> str:
    if not before:
        return f"{viewer.member} gave you traits in {rules.name}."
    changed = listed(_changed(rules, before, after))
    return f"{viewer.member} changed your traits in {rules.name}: {changed}."


def _changed(rules: Rules, before: Values, after: Values) -> list[str]:
    return [each.label for each in rules.trait_fields if before.get(each.name) != after[each.name]]
