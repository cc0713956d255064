"""What follows every change to a challenge."""

from dueling.challenges.models import Challenge
from dueling.topics import DUELS
from larp.campaign.campaigns.feed import publish
from larp.campaign.campaigns.viewer import Viewer


def announce(viewer: Viewer, challenge: Challenge, action: str, deed: str) -> Challenge:
    """Save it, log the deed, and tell its page and the sheet of everyone in it."""
    challenge.save()
    sheets = {each.uuid for each in challenge.parties}
    sheets.update(challenge.casters.values_list("character__uuid", flat=True))
    publish(challenge.campaign_id, DUELS, challenge.topic, *sheets)
    viewer.audit(f"challenge.{action}", challenge, f"{challenge}: {deed}")
    return challenge
