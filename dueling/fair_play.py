"""The rule that the engine helps nobody who is in a real duel."""

from django.db.models import Q

from dueling.duels.models import Duel
from dueling.duels.queries import campaign_duels
from larp.base.refusals import Forbidden
from larp.campaign.campaigns.models import Member


def real_duel(member: Member) -> Duel | None:
    """A duel that one of the member's characters is in now, even in recess."""
    running = campaign_duels(member.campaign, running=True)
    return running.filter(Q(white__player=member) | Q(black__player=member)).first()


def require_no_real_duel(member: Member) -> None:
    """Raise Forbidden, as `in_real_duel`, while one of the member's characters is dueling."""
    if duel := real_duel(member):
        message = f"The computer gives no help during a real duel. Finish yours first: {duel}."
        raise Forbidden(message, "in_real_duel")
