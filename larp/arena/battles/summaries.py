"""Battles as anyone in the tavern may see them."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from larp.arena.battles.models import Battle
from larp.arena.battles.queries import campaign_battles
from larp.arena.battles.stored_setup import Frozen
from larp.arena.rules.state import Battle as State
from larp.campaign.campaigns.models import Campaign

MOST_SHOWN = 6
GONE_QUIET = timedelta(minutes=30)


@dataclass(frozen=True)
class BattleSummary:
    battle: Battle
    # With no unplayed rune in it.
    state: State
    latest: str


def glances(campaign: Campaign) -> list[BattleSummary]:
    """Running battles, newest first. Those that have gone quiet make way, until they stir again."""
    if not campaign.arena_is_on:
        return []
    running = campaign_battles(campaign).filter(ended_at=None)
    lively = running.filter(stirred_at__gt=timezone.now() - GONE_QUIET)
    return [glance_of(battle) for battle in lively[:MOST_SHOWN]]


def glance_of(battle: Battle) -> BattleSummary:
    effects = battle.actions.values_list("effects", flat=True).get(number=battle.number)
    state = Frozen.from_settings(battle.settings).public().unpack(battle.state)
    for hand in state.hands:
        hand.clear()
    return BattleSummary(battle, state, "".join(line["text"] for line in effects["lines"][-1:]))


def recent_results(campaign: Campaign, count: int) -> list[Battle]:
    """The latest finished battles between two characters."""
    if not campaign.arena_is_on:
        return []
    ways = Battle.Way.PHONES, Battle.Way.SHARED
    ended = campaign_battles(campaign).filter(ended_at__isnull=False, way__in=ways)
    return list(ended.defer("settings", "state").order_by("-ended_at")[:count])
