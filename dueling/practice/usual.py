"""The choices that one tap starts with."""

from dataclasses import replace

from dueling.engine import LEVELS
from dueling.practice.choices import USUAL_POOL, Choices, pool_for
from dueling.practice.queries import own_duelists, own_practice
from dueling.traditions.queries import get_tradition, tradition_choices
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.queries import own_characters

# With less, a duel is little but pawns, and teaches nothing of summons.
SMALL_POOL = 10


def usual_choices(viewer: Viewer) -> Choices:
    """The member's last choices, less any that can no longer be had, or else a newcomer's."""
    last = own_practice(viewer).defer(None).first()
    usual = Choices.of(last) if last else Choices(level=LEVELS[0])
    usual = replace(usual, formulas=(), partner_formulas=())
    if usual.tradition not in dict(tradition_choices(viewer.campaign)):
        usual = replace(usual, tradition=Choices.tradition)

    duelists = {character.uuid: pools for character, pools in own_duelists(viewer).items()}
    if last and viewer.is_staff and usual.character is None:
        return usual
    if usual.character not in duelists:
        character = next(iter(duelists), None)
        if character is None:
            return replace(usual, character=None, draws_on="")
        is_small = 0 < max(duelists[character].values(), default=0) < SMALL_POOL
        usual = replace(usual, character=character, pool=USUAL_POOL if is_small else None)
    pools = duelists[usual.character] if usual.character else {}
    if usual.draws_on not in pools:
        usual = replace(usual, draws_on=max(pools, key=pools.__getitem__, default=""))
    return usual


def describe_choices(viewer: Viewer, choices: Choices) -> str:
    """A sentence or two on the duel that these choices would start."""
    character = own_characters(viewer).get(uuid=choices.character) if choices.character else None
    pool = pool_for(character, choices)
    tradition = get_tradition(viewer.campaign, choices.tradition)
    colour = "either colour" if choices.colour == "random" else choices.colour.capitalize()
    who = f" as {character}" if character else ""
    text = (
        f"You play {colour}{who} against the {choices.level.capitalize()}, in the"
        f" {tradition.name} tradition, with a budget of {pool + tradition.base_pool}."
    )
    if choices.partner_pool not in (None, pool):
        text += f" Your partner has {(choices.partner_pool or 0) + tradition.base_pool}."
    return text
