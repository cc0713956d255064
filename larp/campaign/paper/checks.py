"""Comparing a paper card with the sheet in play, before a rule depends on the total.

The higher of the two counts. What the card had beyond the sheet is entered as if it had been
spent on the phone, so the day's tally finds it already there.
"""

from datetime import datetime

from django.db.models import Q, QuerySet

from larp.base.prepared import prepared
from larp.base.refusals import Invalid
from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.ledger.models import FATIGUE, Entry
from larp.campaign.ledger.services import append, give_back
from larp.campaign.paper.usage import usage_on


def check_fatigue(viewer: Viewer, ritualist: Character, today: GameDay, card: int) -> int:
    """Returns how far the card is above the sheet, or below it. Checked again, it adds nothing.

    For services, inside `writing()`: it checks no rights.
    """
    usage = usage_on(today, [ritualist])[ritualist.pk][FATIGUE]
    # A card may or may not show staff's corrections, so anything between the two agrees.
    least, most = sorted((usage.spent, usage.expected_on_card))
    if not 0 <= card <= (possible := max(most, usage.limit - min(0, usage.adjusted))):
        raise Invalid.field("fatigue", f"{ritualist}'s card can show from 0 to {possible}.")
    if added := min(max(0, card - most), usage.available):
        reason = f"The paper card showed {card}"
        append(viewer, ritualist, usage.subject, today, Entry.Kind.CARD_CHECK, added, reason)
    return added or min(0, card - least)


def absorb_from_checks(
    viewer: Viewer,
    character: Character,
    pool_key: str,
    day: GameDay,
    amount: int,
    made_at: datetime | None,
) -> int:
    """Take back what later checks of the card have counted of a late spend. Returns how much."""
    if not _any_check(character.pk, pool_key):
        return 0
    checks = _standing_checks(character.pk, pool_key)
    if made_at:
        checks = checks.filter(at__gte=made_at)
    absorbed = 0
    for check in checks.filter(_sharing_a_total(character, day)).order_by("at"):
        if absorbed < amount:
            reason = "Now entered as the spend that it was"
            absorbed += give_back(viewer, check, amount - absorbed, reason, Entry.Kind.CARD_CHECK)
    return absorbed


def _standing_checks(character_id: int, pool_key: str) -> QuerySet[Entry]:
    return Entry.objects.filter(
        character=character_id, kind=Entry.Kind.CARD_CHECK, pool__key=pool_key, reversal=None
    )


@prepared
def _any_check(character_id: int, pool_key: str) -> QuerySet[Entry, int]:
    return _standing_checks(character_id, pool_key).order_by().values_list("pk", flat=True)[:1]


def _sharing_a_total(character: Character, day: GameDay) -> Q:
    curse = character.exemptions.filter(first_day__lte=day).exclude(last_day__lt=day).first()
    if curse is None:
        return Q(game_day__in=day.part_pks())
    until = Q(game_day__lte=curse.last_day.part_pks()[-1]) if curse.last_day else Q()
    return Q(game_day__gte=day) & until
