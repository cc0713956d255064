"""Every write to a scene: opening and changing it, who is in it, moves, narration and undoing.

Those in it are characters, and extras who exist nowhere else.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count as count_from
from itertools import takewhile
from typing import Any

from larp.base.bulk import for_all
from larp.base.edits import require_unchanged
from larp.base.refusals import Conflict, Forbidden, Invalid, NotFound
from larp.base.tabletop.display import Line
from larp.base.tabletop.fields import Choice, Flag, Number, Option, Text, Values, clean
from larp.base.tabletop.moves import TABLE
from larp.base.tabletop.refusals import MOST_FACES, dice_for, refusing
from larp.base.tabletop.serialization import to_json
from larp.base.transactions import writing
from larp.base.validation import name_key
from larp.campaign.campaigns.feed import ACCESS, publish
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import plays
from larp.campaign.npcs.models import Template
from larp.scenes.rules.system import Person
from larp.scenes.scenes.action_log import (
    announce,
    asked,
    audit,
    record,
    require_room,
    settle,
    undo_joining,
)
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import (
    FORMAT_VERSION,
    LONGEST_NAME,
    LONGEST_NARRATION,
    LONGEST_TITLE,
    MOST_NARRATIONS,
    MOST_PARTICIPANTS,
    MOST_PRESENT,
    Participant,
    Scene,
)
from larp.scenes.scenes.queries import (
    get_scene,
    is_own,
    may_referee,
    require_acts_for,
    require_referee,
)
from larp.scenes.scenes.staleness import obstacle_to_undo, require_same_meaning, require_up_to_date
from larp.scenes.scenes.steps import CLOSE, JOIN, LEAVE, OPEN, SAY, pack_people
from larp.scenes.topics import SCENES
from larp.scenes.traits import profiles
from larp.scenes.traits.campaign_time import moment
from larp.scenes.traits.rulesets import systems_on
from larp.scenes.traits.templates import template_traits

_DETAILS = (
    Text("title", "Title", is_required=True, longest=LONGEST_TITLE),
    Choice("dice", "Dice", [Option(mode.value, mode.label) for mode in Scene.DiceMode]),
    Flag("is_hidden", "Hidden"),
)

_NAME = Text("name", "Name", is_required=True, longest=LONGEST_NAME)
_COUNT = Number("count", "How many", least=1, most=MOST_PRESENT)

_NARRATION = Text("text", "Narration", is_required=True, longest=LONGEST_NARRATION)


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


@writing()
def add_characters(viewer: Viewer, scene: Scene, characters: Sequence[Character]) -> Scene:
    """Add characters in one step, with their present traits and their harm healed to now.

    One who has left comes back as the same participant, so that the rules know them again.
    """
    if not characters:
        raise Invalid.field("characters", "Choose at least one character.")
    ids = list(dict.fromkeys(each.pk for each in characters))
    loaded = LoadedScene.refereed_by(viewer, scene)
    earlier = {each.character_id: each for each in loaded.participants.values() if each.took_part}
    _require_places(viewer, loaded, len(ids), new=len(set(ids) - set(earlier)))
    scene, now = loaded.scene, moment(viewer.campaign, scene.uuid.hex)
    fresh, people, returns = viewer.campaign.characters.in_bulk(ids), [], {}
    if len(fresh) < len(ids):
        raise NotFound("character")
    joiners = [fresh[pk] for pk in ids]
    for_all(joiners, lambda each: _require_free(viewer, loaded, each))
    for character in joiners:
        profile = profiles.profile_of(character, scene.system)
        person = profiles.person_in(profile, loaded.rules, now)
        revision = profiles.hold(character, scene.system, scene.uuid).revision
        if healing := profiles.healing_of(profile, person):
            healing.save()
        if participant := earlier.get(character.pk):
            returns[participant.who] = [participant.joined_revision, participant.released_revision]
            participant.state, participant.joined_revision = Participant.State.PRESENT, revision
            participant.save(update_fields=["state", "joined_revision"])
        else:
            name = next(_free_names(loaded, character.name))
            participant = _enter(loaded, name, character=character, joined_revision=revision)
        people.append(replace(person, who=participant.who, name=str(participant)))
    # A referee who was following the scene may now be only a player in it.
    publish(scene.campaign_id, ACCESS)
    return _record_joining(viewer, loaded, people, returns=returns)


@writing()
@refusing()
def add_extras(
    viewer: Viewer,
    scene: Scene,
    *,
    name: str = "",
    count: int = 1,
    template: Template | None = None,
    stock: str = "",
    traits: Values | None = None,
) -> Scene:
    """Add extras from a template, a stock NPC or neither, with `traits` laid over that."""
    loaded, count = LoadedScene.refereed_by(viewer, scene), _COUNT.clean(count)
    _require_places(viewer, loaded, count, new=count)
    rules, now = loaded.rules, moment(viewer.campaign, scene.uuid.hex)
    usual_name, usual_traits = _pattern(viewer, loaded, template, stock)
    traits = rules.system.clean_traits({**usual_traits, **(traits or {})}, rules.settings)
    names = _free_names(loaded, _NAME.clean(name.strip() or usual_name), numbered=count > 1)
    people: list[Person[Any]] = []
    for _ in range(count):
        extra, unhurt = _enter(loaded, next(names)), rules.system.condition_type()
        people.append(Person(extra.who, str(extra), True, traits, unhurt, rules.settings, now))
        rules.system.heal(people[-1])
    return _record_joining(viewer, loaded, people)


@writing()
def remove_participant(viewer: Viewer, scene: Scene, who: str) -> Scene:
    """Take someone out, with all that has befallen them. To take back a joining, undo it."""
    loaded = LoadedScene.refereed_by(viewer, scene)
    loaded.require_open()
    loaded.require_present(who)
    return record(viewer, loaded, LEAVE, asked(viewer, loaded.scene, who=who))


def _require_places(viewer: Viewer, loaded: LoadedScene, count: int, *, new: int) -> None:
    loaded.require_open()
    require_room(viewer, loaded)
    if (present := len(loaded.present)) + count > MOST_PRESENT:
        message = f"A scene holds {MOST_PRESENT} at once, and {present} are in it already."
        raise Conflict("too_many_participants", message)
    if len(loaded.participants) + new > MOST_PARTICIPANTS:
        message = f"A scene takes {MOST_PARTICIPANTS} in all. Close it, and open another."
        raise Conflict("too_many_participants", message)


def _require_free(viewer: Viewer, loaded: LoadedScene, character: Character) -> None:
    if plays(viewer, character):
        message = f"You play {character}, so someone else must add them, and referee the scene."
        raise Forbidden(message, "own_scene")
    if not character.is_active:
        raise Conflict("not_active", f"{character} is {character.status}, and joins no scene.")
    if any(each.character_id == character.pk for each in loaded.present):
        raise Conflict("already_present", f"{character} is in this scene already.")
    if (profile := profiles.profile_of(character, loaded.scene.system)).held_by:
        raise profiles.in_another_scene(profile)


def _pattern(
    viewer: Viewer, loaded: LoadedScene, template: Template | None, stock: str
) -> tuple[str, Values]:
    if template and stock:
        raise Invalid.field("stock", "Choose a template or a ready-made NPC, not both.")
    if template:
        template, traits = template_traits(viewer, loaded.rules, template.uuid)
        return template.name, traits
    if not stock:
        return "", {}
    known = loaded.system.stock_npcs
    if stock not in known:
        raise Invalid.field("stock", f"Choose from {', '.join(known)}.")
    return stock, loaded.rules.open_traits(known[stock])


def _free_names(loaded: LoadedScene, name: str, *, numbered: bool = False) -> Iterator[str]:
    """Yield unused names, numbered where need be, so that the story never has two of one."""
    taken = {name_key(each.name) for each in loaded.participants.values() if each.took_part}
    is_one_of_many = name_key(f"{name} 1") in taken
    if not (numbered or is_one_of_many or name_key(name) in taken):
        yield name
    for number in count_from(2 if name_key(name) in taken else 1):
        if name_key(f"{name} {number}") not in taken:
            yield f"{name} {number}"


def _enter(loaded: LoadedScene, name: str, **details: Any) -> Participant:
    who = f"p{len(loaded.participants) + 1}"
    loaded.participants[who] = Participant.objects.create(
        scene=loaded.scene, who=who, name=name, **details
    )
    return loaded.participants[who]


def _record_joining(
    viewer: Viewer, loaded: LoadedScene, people: Sequence[Person[Any]], **data: object
) -> Scene:
    step = asked(viewer, loaded.scene, people=pack_people(people), **data)
    scene = record(viewer, loaded, JOIN, step)
    return get_scene(viewer, scene.uuid)


@writing()
def act(
    viewer: Viewer,
    scene: Scene,
    after: int,
    who: str,
    kind: str,
    values: Values | None = None,
    faces: Sequence[int] | None = None,
    dice: str | None = None,
) -> Scene:
    """Make a move. With real dice it raises DiceNeeded until `faces` holds all that it rolls."""
    loaded, faces = LoadedScene.seen_by(viewer, scene), faces or ()
    loaded.require_mover(viewer, who, kind)
    loaded.require_open()
    typed = _are_typed(viewer, loaded.scene, faces, dice)
    data = asked(viewer, loaded.scene, who=who, values=values or {})
    require_same_meaning(loaded, after, kind, data, faces)
    # This also keeps out the kinds of step that are no moves.
    loaded.offer(who, kind)
    require_room(viewer, loaded)
    return record(viewer, loaded, kind, data, dice_for(faces, typed=typed), typed=typed)


@writing()
@refusing()
def narrate(viewer: Viewer, scene: Scene, text: str, who: str | None = None) -> Scene:
    """Add words to the story. With no `who`, a referee speaks for the table, a player in role."""
    loaded = LoadedScene.seen_by(viewer, scene)
    loaded.require_open()
    who = _usual_voice(viewer, loaded) if who is None else who
    if who == TABLE:
        require_referee(viewer, loaded.scene)
    else:
        require_acts_for(viewer, loaded.scene, loaded.participant(who))
        loaded.require_present(who)
    paragraphs = [" ".join(each.split()) for each in text.splitlines() if each.strip()]
    _NARRATION.clean(" ".join(paragraphs))
    require_room(viewer, loaded)
    _require_no_monologue(viewer, loaded)
    speaker = "" if who == TABLE else loaded.participant(who).name
    effects = {"lines": [to_json(Line(each)) for each in paragraphs], "speaker": speaker}
    loaded.log.append(viewer, SAY, {"who": who}, effects)
    return announce(loaded)


@writing()
def undo(viewer: Viewer, scene: Scene, after: int) -> Scene:
    """Take back the last step that stands, with all that it did to anyone's sheet."""
    loaded = LoadedScene.refereed_by(viewer, scene)
    loaded.log.require_at(after)
    if obstacle := obstacle_to_undo(viewer, loaded):
        raise obstacle
    step = loaded.log.standing[-1]
    loaded.log.undo(viewer, {})
    if step.kind == SAY:
        return announce(loaded)
    if step.kind == JOIN:
        undo_joining(viewer, loaded, step)
    return settle(viewer, loaded)


@writing()
def close_scene(viewer: Viewer, scene: Scene, after: int) -> Scene:
    """Close a scene. The rules may refuse, and say what must be settled first."""
    loaded = LoadedScene.refereed_by(viewer, scene)
    loaded.require_open()
    require_up_to_date(loaded, after)
    return record(viewer, loaded, CLOSE, asked(viewer, loaded.scene))


def _are_typed(viewer: Viewer, scene: Scene, faces: Sequence[int], dice: str | None) -> bool:
    if len(faces) > MOST_FACES:
        raise Invalid.field("faces", f"One move takes at most {MOST_FACES} faces.")
    mode = dice or (Scene.DiceMode.REAL if faces else scene.dice)
    if mode not in Scene.DiceMode.values:
        raise Invalid.field("dice", "Choose server or real.")
    if mode != scene.dice and not may_referee(viewer, scene):
        way = "real dice" if scene.dice == Scene.DiceMode.REAL else "the server's dice"
        raise Forbidden(f"This scene uses {way}. Only its referee may do otherwise.", "dice_mode")
    return mode == Scene.DiceMode.REAL


def _usual_voice(viewer: Viewer, loaded: LoadedScene) -> str:
    own = [each for each in loaded.participants.values() if is_own(viewer, each)]
    return min(own, key=lambda each: not each.is_present).who if own else TABLE


def _require_no_monologue(viewer: Viewer, loaded: LoadedScene) -> None:
    """Refuse a long run of narration, by which one player could use up a scene's steps."""
    said = takewhile(lambda step: step.kind == SAY, reversed(loaded.log.standing))
    is_enough = sum(step.actor_id == viewer.member.pk for step in said) >= MOST_NARRATIONS
    if is_enough and not may_referee(viewer, loaded.scene):
        message = f"You have spoken {MOST_NARRATIONS} times since the last move. Wait for the next."
        raise Conflict("too_many_requests", message)
