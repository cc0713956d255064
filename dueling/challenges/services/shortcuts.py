"""Agreeing and joining the Praxis in one step, for a friendly between two phones."""

from dueling.challenges.agreement import standing_of
from dueling.challenges.models import Caster, Challenge
from dueling.challenges.praxis import circle_of
from dueling.challenges.queries import (
    require_sides,
)
from dueling.challenges.services.agreeing import accept, issue
from dueling.challenges.services.announcing import announce
from dueling.challenges.services.opening import perform
from larp.base.transactions import writing
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day


@writing()
def offer(
    viewer: Viewer, challenger: Character, challenged: Character, draws_on: str = ""
) -> Challenge:
    """Challenge someone to a friendly on the usual terms, accept those, and join the Praxis.

    The challenged may still set other terms, which then need accepting.
    """
    challenge = issue(viewer, challenger, challenged, draws_on=draws_on)
    challenge.revise()
    challenge.accept(challenge.black, standing_of(challenge).version)
    _join(challenge, [challenge.black])
    return announce(viewer, challenge, "offered", f"{challenge.black} offered the usual terms")


@writing()
def accept_and_open(
    viewer: Viewer, challenge: Challenge, version: str, side: str | None = None
) -> Challenge:
    """Accept, join the Praxis with what the sheet shows, and open the duel if nothing is lacking.

    It uses no item, and speaks for no one but those whom `accept` does.
    """
    challenge = accept(viewer, challenge, version, side)
    sides = [side] if side else require_sides(viewer, challenge)
    if joined := _join(challenge, [challenge.duelist(each) for each in sides]):
        names = " and ".join(each.name for each in joined)
        announce(viewer, challenge, "confirmed", f"{names} joined with what the sheet shows")
    is_ready = not standing_of(challenge).undecided and not circle_of(challenge).shortfall
    return perform(viewer, challenge) if is_ready else challenge


def _join(challenge: Challenge, duelists: list[Character]) -> list[Character]:
    """Count these duelists in today's Praxis. Returns those who are ritualists, and so joined."""
    values = {"confirmed_on": current_day(challenge.campaign), "card_was_lower": False}
    joining = [each for each in duelists if each.is_ritualist]
    for character in joining:
        Caster.objects.update_or_create(values, challenge=challenge, character=character)
    return joining
