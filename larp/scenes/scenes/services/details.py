"""Opening a scene, and changing what is no part of its story."""

from collections.abc import Mapping
from typing import Any

from larp.base.edits import require_unchanged
from larp.base.refusals import Forbidden, Invalid
from larp.base.tabletop.fields import Choice, Flag, Option, Text, Values, clean
from larp.base.tabletop.refusals import refusing
from larp.base.transactions import writing
from larp.campaign.campaigns.feed import ACCESS, publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.scenes.scenes.access import require_referee
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import FORMAT_VERSION, LONGEST_TITLE, Scene
from larp.scenes.scenes.queries import get_scene
from larp.scenes.scenes.services.action_log import asked, audit, record
from larp.scenes.scenes.steps import OPEN
from larp.scenes.topics import SCENES
from larp.scenes.traits.rulesets import systems_on

_DETAILS = (
    Text("title", "Title", is_required=True, longest=LONGEST_TITLE),
    Choice("dice", "Dice", [Option(mode.value, mode.label) for mode in Scene.DiceMode]),
    Flag("is_hidden", "Hidden"),
)


@writing()
@refusing()
def open_scene(
    viewer: Viewer,
    title: str,
    system: str,
    dice: str = Scene.DiceMode.SERVER,
    values: Values | None = None,
    *,
    is_hidden: bool = False,
    subject: Character | None = None,
) -> Scene:
    """Open an empty scene, under the system's present settings. `subject` is for a BGA's."""
    viewer.require(Role.REFEREE)
    if subject and plays(viewer, subject):
        raise Forbidden(f"You play {subject}, so someone else must referee this.", "own_scene")
    on = {rules.key: rules for rules in systems_on(viewer.campaign)}
    if system not in on:
        known = f"Choose from {', '.join(on)}." if on else "An organiser must switch one on."
        raise Invalid.field("system", f"This campaign does not play that system. {known}")
    rules = on[system]
    values = clean(rules.system.opening_fields(rules.settings), values or {})
    scene = Scene.objects.create(
        campaign=viewer.campaign,
        format_version=FORMAT_VERSION,
        settings=rules.settings,
        ruleset=rules.ruleset,
        subject=subject,
        **clean(_DETAILS, {"title": title, "dice": dice, "is_hidden": is_hidden}),
    )
    audit(viewer, scene, "scene.opened")
    return record(viewer, LoadedScene(scene), OPEN, asked(viewer, scene, values=values))


@writing()
@refusing()
def change_scene(viewer: Viewer, scene: Scene, changes: Mapping[str, Any]) -> Scene:
    """Change only what is named, of `title`, `dice` and `is_hidden`."""
    scene = get_scene(viewer, scene.uuid)
    require_referee(viewer, scene)
    before = {field.name: getattr(scene, field.name) for field in _DETAILS}
    require_unchanged(changes, before)
    after = clean(_DETAILS, {**before, **changes})
    if after != before:
        _save_details(scene, after)
        audit(viewer, scene, "scene.changed")
    return scene


def reveal(scene: Scene) -> None:
    """Show it to its players. The caller checks rights, inside `writing()`."""
    _save_details(scene, {"is_hidden": False})


def _save_details(scene: Scene, details: Values) -> None:
    was_hidden = scene.is_hidden
    for name, value in details.items():
        setattr(scene, name, value)
    scene.save(update_fields=list(details))
    sheets = {each.character.uuid for each in scene.participants.all() if each.character}
    publish(scene.campaign_id, scene.topic, SCENES, *sheets)
    if scene.is_hidden and not was_hidden:
        publish(scene.campaign_id, ACCESS)
