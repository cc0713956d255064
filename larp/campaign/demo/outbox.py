"""A spend that came back from out of range too big for its sheet."""

from uuid import uuid4

from django.utils import timezone

from larp.campaign.campaigns.models import GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day
from larp.campaign.ledger.balances import balances_of
from larp.campaign.ledger.models import FATIGUE
from larp.campaign.outbox.services import SentSpend, receive


def add_to_demo(crew: dict[Role, Viewer]) -> None:
    campaign = crew[Role.STAFF].campaign
    others = campaign.characters.filter(status=Character.Status.ACTIVE).exclude(
        player=crew[Role.PLAYER].member
    )
    character = next(each for each in others if each.is_ritualist and each.player)
    assert character.player is not None
    player, today = Viewer.of(character.player), current_day(campaign)
    too_much = balances_of(character, today)[FATIGUE].available + 2
    receive(player, sent_by(player, character, FATIGUE, too_much, today, "Warding the far bridge"))


def sent_by(
    player: Viewer, character: Character, pool: str, amount: int, day: GameDay, reason: str = ""
) -> SentSpend:
    """What the player's phone would send for a spend made now."""
    return SentSpend(
        id=uuid4(),
        member=player.member.uuid,
        character=character.uuid,
        character_name=character.name,
        pool=pool,
        pool_name=player.campaign.pools.get(key=pool).name,
        amount=amount,
        reason=reason,
        game_day=day.uuid,
        event=day.event.uuid if day.event else None,
        day_number=day.number,
        made_at=timezone.now(),
    )
