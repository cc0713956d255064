"""What waits for a referee between scenes, such as the experience for a payoff."""

from dataclasses import dataclass

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.tabletop.display import Awaited
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.scenes.traits.models import Profile
from larp.scenes.traits.profiles import read_condition
from larp.scenes.traits.rulesets import Rules


@dataclass(frozen=True)
class AwaitedRuling:
    character: Character
    rules: Rules
    awaited: Awaited


def awaited_rulings(viewer: Viewer) -> list[AwaitedRuling]:
    """The rulings that the viewer may make now, for others' active characters in no scene."""
    viewer.require(Role.REFEREE)
    profiles = _awaiting(viewer.campaign.pk, viewer.member.pk)
    found = []
    for profile in profiles.select_related("character", "ruleset").order_by("character__sort_key"):
        rules = Rules(profile.ruleset)
        condition = read_condition(rules.key, profile.condition)
        for awaited in rules.system.awaited(condition):
            found.append(AwaitedRuling(profile.character, rules, awaited))
    return found


def count_awaiting(viewer: Viewer) -> int:
    """How many characters wait for the viewer's ruling. It is cheap enough for every page."""
    return len(set(_awaiting_characters(viewer.campaign.pk, viewer.member.pk)))


def _awaiting(campaign_id: int, member_id: int) -> QuerySet[Profile]:
    return Profile.objects.filter(
        awaits_referee=True,
        held_by=None,
        ruleset__campaign=campaign_id,
        ruleset__is_on=True,
        character__status=Character.Status.ACTIVE,
        character__player__isnull=False,
    ).exclude(character__player=member_id)


@prepared
def _awaiting_characters(campaign_id: int, member_id: int) -> QuerySet[Profile, int]:
    return _awaiting(campaign_id, member_id).values_list("character", flat=True)
