"""Whether a choice, or an undoing, still holds after what has happened since.

Several people choose at once, so a choice is stale only if it no longer means what it did.
Undoing a closing or a leaving takes characters back, and much can stand in the way of that.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from larp.base.refusals import Conflict
from larp.base.tabletop.dice import Dice, DiceNeeded
from larp.base.tabletop.fields import Choice, Choices, Field, Spread, Values, clean, defaults
from larp.base.tabletop.illegal import Illegal
from larp.base.tabletop.moves import Moment, Play, make, offer_of
from larp.base.tabletop.serialization import from_json
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.matches.models import Action
from larp.campaign.matches.steps import Stale, Step
from larp.scenes.scenes.loaded import LoadedScene
from larp.scenes.scenes.models import Participant
from larp.scenes.scenes.steps import JOIN, LEAVE, SAY, people_in
from larp.scenes.traits import profiles
from larp.scenes.traits.campaign_time import campaign_time
from larp.scenes.traits.models import Profile
from larp.scenes.traits.rulesets import Rules

# Each of them is tried, and whoever is further behind should look again anyway.
MOST_CHANGES_MISSED = 30


def changes_since(loaded: LoadedScene, after: int) -> list[Step]:
    """The steps since `after`, apart from narration and its undoing."""
    log = loaded.log
    if not 0 <= after <= log.number:
        raise Stale
    return [step for step in log.actions[after + 1 :] if (log.undone_by(step) or step).kind != SAY]


def require_up_to_date(loaded: LoadedScene, after: int) -> None:
    if changes_since(loaded, after):
        raise Stale


def require_same_meaning(
    loaded: LoadedScene, after: int, kind: str, data: Mapping[str, Any], faces: Sequence[int]
) -> None:
    """Refuse a move unless it stayed on offer, with the same things chosen and the same dice."""
    missed = changes_since(loaded, after)
    if not missed:
        return
    if len(missed) > MOST_CHANGES_MISSED or any(
        step.kind == Action.UNDO or data["who"] in _subjects(loaded, step) for step in missed
    ):
        raise Stale
    seen, *later = (
        _meaning(loaded, step, kind, data, faces) for step in loaded.changes[-len(missed) - 1 :]
    )
    if any(each != seen for each in later):
        raise Stale


def _subjects(loaded: LoadedScene, step: Step) -> list[str | None]:
    """Whose step it was. The rules know nothing of someone before they join."""
    if step.kind == JOIN:
        return [each.who for each in people_in(loaded.system, loaded.rules.settings, step.data)]
    return [step.data.get("who")]


def _meaning(
    loaded: LoadedScene, step: Step, kind: str, data: Mapping[str, Any], faces: Sequence[int]
) -> object:
    """What the move would have come to after that step, or None if it would have been refused."""
    state, dice = loaded.state_after(step), Dice(faces)
    try:
        offer = offer_of(loaded.system.moves, state, data["who"], kind)
        values = clean(offer.fields, data["values"])
        chosen = list(_options_chosen(offer.fields, values))
        # A referee's correction sets every figure on its form, changed or not.
        chosen += defaults(offer.fields).items() if offer.move.needs_referee else ()
        make(offer, state, values, Play(dice, from_json(data["now"], Moment)))
    except Illegal:
        return None
    except DiceNeeded as needed:
        dice.rolls.append(needed.wanted)
    return values, chosen, [roll.dice for roll in dice.rolls]


def _options_chosen(fields: Sequence[Field], values: Values) -> Iterator[object]:
    """What the chosen options stand for, since a value may be only a place in a list."""
    for field in fields:
        if isinstance(field, Choice | Choices | Spread):
            value = values[field.name]
            for option in map(field.option, [value] if isinstance(field, Choice) else value):
                yield option.label, option.sides, option.face


def obstacle_to_undo(viewer: Viewer, loaded: LoadedScene) -> Conflict | None:
    """Why the last step must stand: someone whom it released has moved on since."""
    step = loaded.log.standing[-1]
    for participant in _released_by(loaded, step):
        character = participant.character
        if character and (obstacle := _obstacle(viewer, loaded, participant, character, step)):
            return obstacle
    return None


def _released_by(loaded: LoadedScene, step: Step) -> list[Participant]:
    if step.kind == LEAVE:
        return [loaded.participants[step.data["who"]]]
    return [] if loaded.scene.is_open else loaded.present


def _obstacle(
    viewer: Viewer, loaded: LoadedScene, participant: Participant, character: Character, step: Step
) -> Conflict | None:
    profile = profiles.profile_of(character, loaded.scene.system)
    advice = "Add them again instead." if loaded.scene.is_open else "Open a new scene instead."
    if profile.held_by:
        return profiles.in_another_scene(profile)
    if profile.revision != participant.released_revision:
        reason = "has had their traits or harm changed since, and going back would overwrite that"
    elif _has_healed(viewer, profile, from_json(step.data["now"], Moment)):
        reason = "has healed since, and going back would bring that harm back"
    else:
        return None
    return Conflict("changed_since", f"{participant} {reason}. {advice}")


def _has_healed(viewer: Viewer, profile: Profile, released: Moment) -> bool:
    """Whether time has healed them since their release, which no revision counts."""
    rules, now = Rules(profile.ruleset), campaign_time(viewer.campaign)
    then, person = (
        profiles.person_in(profile, rules, replace(released, at=at))
        for at in (min(released.at, now), now)
    )
    harms = rules.system.harms
    return list(harms(person)) != list(harms(replace(person, condition=then.condition)))
