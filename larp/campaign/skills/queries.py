from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import NotFound
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import require_own_or_staff
from larp.campaign.fields.queries import choices_held_by
from larp.campaign.learning.models import Grant
from larp.campaign.ledger.models import Pool
from larp.campaign.skills.models import Purchase, PurchaseQuerySet, Skill, SkillSettings
from larp.campaign.skills.prerequisites import Standing, choices_that_count


def settings_of(campaign: Campaign) -> SkillSettings:
    return next(iter(_settings(campaign.pk)), None) or SkillSettings(campaign=campaign)


@prepared
def _settings(campaign_id: int) -> QuerySet[SkillSettings]:
    return SkillSettings.objects.filter(campaign=campaign_id).select_related("pool")


def paying_pools(campaign: Campaign) -> QuerySet[Pool]:
    """The pools that skills may be bought from."""
    return campaign.pools.filter(kind=Pool.Kind.LASTING, is_hidden=False)


def rank_held(character: Character, skill: Skill) -> int:
    return ranks_granted(character).get(skill.reference, 0)


def ranks_granted(character: Character) -> dict[str, int]:
    """By its id, the rank of each skill that they hold, and 0 for each that is only taught."""
    return {str(skill_id): rank for skill_id, rank in _ranks(character.pk)}


@prepared
def _ranks(character_id: int) -> QuerySet[Grant, tuple[UUID, int]]:
    grants = Grant.objects.filter(character=character_id, skill__isnull=False)
    return grants.values_list("skill__uuid", "rank")


def purchases_of(viewer: Viewer, character: Character) -> PurchaseQuerySet:
    """All that a character has asked for, bought or been given, for their player and for staff."""
    require_own_or_staff(viewer, character)
    return _readable(viewer).filter(character=character)


def waiting_requests(viewer: Viewer) -> PurchaseQuerySet:
    """The purchases that await approval, oldest first."""
    viewer.require(Role.STAFF)
    return _readable(viewer).filter(state=Purchase.State.WAITING)


def get_purchase(viewer: Viewer, purchase_id: UUID) -> Purchase:
    purchase = _readable(viewer).filter(uuid=purchase_id).first()
    if purchase is None:
        raise NotFound("purchase")
    return purchase


def dependants_of(viewer: Viewer, purchase: Purchase) -> list[Purchase]:
    """What would go with a purchase: its skill's higher ranks, and whatever needs any of them.

    A prerequisite that is still met in another way, or was not met before, takes nothing with it.
    """
    character = purchase.character
    before = list(purchases_of(viewer, character).standing())
    choices = set(map(str, choices_held_by(character))) & set(choices_that_count(viewer.campaign))
    untaught = {each.skill.reference for each in before if each.made_grant}
    taught = ranks_granted(character).keys() - untaught

    def standings(purchases: Iterable[Purchase]) -> dict[bool, Standing]:
        """By whether they are for a request. Only a request can rest on another request."""
        by_rank = sorted(purchases, key=lambda each: each.rank)
        held = {each.skill.reference: each.rank for each in by_rank if each.is_held}
        hoped_for = {each.skill.reference: each.rank for each in by_rank}
        return {False: Standing(held, choices, taught), True: Standing(hoped_for, choices, taught)}

    had, gone = standings(before), [purchase]
    while True:
        left = [each for each in before if each not in gone]
        has = standings(left)
        falling = [
            each
            for each in left
            if any(lost.skill_id == each.skill_id and lost.rank < each.rank for lost in gone)
            or any(
                had[each.is_waiting].meets(needed, each.skill.reference)
                and not has[each.is_waiting].meets(needed, each.skill.reference)
                for needed in each.skill.prerequisites
            )
        ]
        if not falling:
            return sorted(gone[1:], key=lambda each: each.pk)
        gone += falling


def _readable(viewer: Viewer) -> PurchaseQuerySet:
    purchases = Purchase.objects.filter(character__campaign=viewer.campaign)
    if not viewer.is_staff:
        purchases = purchases.filter(character__player=viewer.member)
    return purchases.select_related("character__player", "skill", "payment__pool", "rise__pool")
