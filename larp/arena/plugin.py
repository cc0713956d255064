"""What the arena adds to a campaign."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from larp.arena.battles.models import Battle
from larp.arena.battles.queries import arena_calls_for, visible_battles
from larp.arena.topics import ARENA, ARENA_BOARDS
from larp.arena.verification import battle_differences
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.games import Alert, AlertKind, GamePlugin, Tab
from larp.campaign.merging.rules import OnMerge, Rule
from larp.campaign.navigation.entries import Job, MenuEntry

_BATTLE = AlertKind("battle", "imp-laugh", place=3)
_CHALLENGE = AlertKind("arena-challenge", "imp-laugh", place=3)


def _is_on(viewer: Viewer) -> bool:
    return viewer.campaign.arena_is_on


_ENTRIES = (
    MenuEntry(
        "The arena",
        "imp-laugh",
        "arena",
        Role.PLAYER,
        Job.AT_AN_EVENT,
        "battles Bogles stables fighters runes",
        _is_on,
    ),
    MenuEntry(
        "Arena settings",
        "imp-laugh",
        "arena-settings",
        Role.ORGANISER,
        None,
        "switch on off house numbers",
    ),
)

_CHALLENGES = Rule("challenges to battles", OnMerge.REFUSE)
_MERGE_RULES = {
    "arena.Battle.host": Rule("battles"),
    "arena.BattleChallenge.challenged": _CHALLENGES,
    "arena.BattleChallenge.challenger": _CHALLENGES,
    "arena.Seat.character": Rule("battles", OnMerge.REFUSE, rivals="battle__seats__character"),
    "stables.Fighter.character": Rule("fighters"),
    "stables.RuneHolding.character": Rule("runes", history=None, one_per=("rune",), adds="copies"),
    "stables.UnlockableType_holders.character": Rule(
        "unlocked Bogles", history=None, one_per=("unlockabletype",)
    ),
}


class Arena(GamePlugin):
    urls = ["larp.arena.battles.urls", "larp.arena.stables.urls"]
    menu_entries = _ENTRIES
    merge_rules = _MERGE_RULES
    parts = "battles/parts"
    demo = "larp.arena.demo.add_to_demo"
    topic_prefixes = (ARENA,)
    display_topics = frozenset({ARENA, ARENA_BOARDS})

    def tabs(self, viewer: Viewer) -> Iterable[Tab]:
        # Staff have no room for a sixth tab.
        is_shown = viewer.campaign.arena_is_on and not viewer.is_staff
        return [Tab(60, "Arena", "imp-laugh", "arena")] if is_shown else []

    def alerts(self, campaign: Campaign, character: Character) -> Iterable[Alert]:
        calls = arena_calls_for(character.pk) if campaign.arena_is_on else ()
        return [_alert(*call) for call in calls]

    def loose_ends(self, viewer: Viewer) -> Mapping[str, Sequence[Any]]:
        battles = visible_battles(viewer, is_over=False) if viewer.campaign.arena_is_on else ()
        return {"battles": [each for each in battles if each.is_between_characters]}

    def differences(self, campaign: Campaign) -> Iterable[str]:
        return battle_differences(campaign)

    def count_replayed(self) -> Mapping[str, int]:
        return {"battles": Battle.objects.count()}


def _alert(row_id: UUID, rival: str, has_begun: bool, is_awaited: bool) -> Alert:
    if has_begun:
        detail = "It is your turn" if is_awaited else "It is their turn"
        return Alert(_BATTLE, row_id, "In the arena with", rival, detail, is_awaited)
    detail = "Choose a team, or decline" if is_awaited else "Waiting for them to accept"
    return Alert(_CHALLENGE, row_id, "Arena challenge:", rival, detail, is_awaited)
