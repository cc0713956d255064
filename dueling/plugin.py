"""What the duel adds to a campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from django.db.models import Q

from dueling import alerts
from dueling.challenges.models import Challenge
from dueling.challenges.queries import open_challenges
from dueling.duels.models import Duel
from dueling.duels.queries import visible_duels
from dueling.offline.queries import conflicts, count_conflicts
from dueling.practice.models import Practice
from dueling.topics import BOARDS, DUELS
from dueling.tournaments.models import Tournament
from dueling.tournaments.queries import campaign_tournaments, states_of
from dueling.verification import duel_differences
from larp.campaign.campaigns.models import Campaign
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.formulas.models import Formula
from larp.campaign.formulas.services import IN_USE
from larp.campaign.games import Alert, Context, GamePlugin, Tab
from larp.campaign.merging.rules import OnMerge, Rule
from larp.campaign.navigation.entries import Job, MenuEntry, plays

_SUBJECTS = (
    "duels boards challenges lab ladder lessons offline practice puzzles records reviews "
    "tournaments traditions"
)
_DUELS_OF_AN_EVENT = 10


def _keeps_a_bestiary(viewer: Viewer) -> bool:
    return not viewer.is_staff and plays(viewer)


_ENTRIES = (
    MenuEntry(
        "How a duel works", "wizard", "duel-rules", Role.PLAYER, Job.RULE_BOOK, "rules chess"
    ),
    MenuEntry(
        "Dueling traditions",
        "menu/traditions",
        "traditions",
        Role.PLAYER,
        Job.RULE_BOOK,
        "variants",
    ),
    MenuEntry("Duels", "duel", "duels", Role.PLAYER, Job.DUELING, "challenges games results"),
    MenuEntry(
        "Learn to duel",
        "wizard",
        "duel-lessons",
        Role.PLAYER,
        Job.DUELING,
        "lessons tutorial beginner",
    ),
    MenuEntry(
        "Practise dueling",
        "menu/practice",
        "practice",
        Role.PLAYER,
        Job.DUELING,
        "practice sparring computer",
    ),
    MenuEntry("Puzzles", "key", "puzzles", Role.PLAYER, Job.DUELING, "mate problems solve prop"),
    MenuEntry(
        "My bestiary",
        "hydra",
        "my-bestiary",
        Role.PLAYER,
        Job.DUELING,
        "summons faced",
        _keeps_a_bestiary,
    ),
    MenuEntry(
        "Bestiaries", "hydra", "my-bestiary", Role.STAFF, Job.DUELING, "bestiary summons faced"
    ),
    MenuEntry("Balance lab", "menu/lab", "lab", Role.STAFF, Job.DUELING, "test measure fair"),
    MenuEntry(
        "Tournaments", "duel", "tournaments", Role.PLAYER, None, "pairings standings bracket"
    ),
    MenuEntry("Ladder", "duel", "ladder", Role.PLAYER, None, "ranking ratings"),
    MenuEntry("Boards", "duel", "boards", Role.PLAYER, None, "watch live"),
    MenuEntry("Quick board", "duel", "new-duel", Role.REFEREE, None, "new start duel"),
    MenuEntry("Enter a result", "duel", "enter-duel", Role.REFEREE, None, "score sheet"),
    MenuEntry(
        "Offline board", "duel", "offline-board", Role.REFEREE, Job.DUELING, "referee out of range"
    ),
    MenuEntry("Duels on phones", "duel", "phone-duels", Role.REFEREE, None, "take on conflicts"),
)

_CHALLENGES = Rule("challenges to duels", OnMerge.REFUSE)
_FROM_PHONES = "duels sent by a phone"
_MERGE_RULES = {
    "challenges.Caster.character": _CHALLENGES,
    "challenges.Challenge.challenged": _CHALLENGES,
    "challenges.Challenge.challenger": _CHALLENGES,
    "challenges.Challenge.lot_winner": Rule("lots won", OnMerge.REFUSE),
    "duels.Duel.black": Rule("duels", OnMerge.REFUSE, rivals="white"),
    "duels.Duel.white": Rule("duels", OnMerge.REFUSE, rivals="black"),
    "lessons.Progress.member": Rule("", history=None, one_per=("lesson",)),
    "offline.PhoneCopy.black": Rule(_FROM_PHONES, rivals="white"),
    "offline.PhoneCopy.sender": Rule(_FROM_PHONES),
    "offline.PhoneCopy.white": Rule(_FROM_PHONES, rivals="black"),
    "offline.TakenDuel.referee": Rule("duels taken on"),
    "practice.Practice.member": Rule("practice duels"),
    "puzzles.Attempt.member": Rule("puzzles tried", history=None, one_per=("puzzle",)),
    "puzzles.Search.member": Rule("", OnMerge.DROP, history=None),
    "reviews.Review.asked_by": Rule("", history=None),
    "tournaments.Entry.character": Rule(
        "tournaments", OnMerge.REFUSE, rivals="tournament__entries__character"
    ),
}


class Dueling(GamePlugin):
    urls = [f"dueling.{subject}.urls" for subject in _SUBJECTS.split()]
    menu_entries = _ENTRIES
    merge_rules = _MERGE_RULES
    parts = "duels/parts"
    demo = "dueling.demo.add_to_demo"
    topic_prefixes = (DUELS,)
    display_topics = frozenset({DUELS, BOARDS})

    def tabs(self, viewer: Viewer) -> Iterable[Tab]:
        return [Tab(1 if viewer.role == Role.REFEREE else 30, "Duels", "duel", "duels")]

    def page_context(self, viewer: Viewer) -> Context:
        return {"count_phone_conflicts": partial(count_conflicts, viewer)}

    def alerts(self, campaign: Campaign, character: Character) -> Iterable[Alert]:
        return alerts.alerts_for(campaign, character)

    def loose_ends(self, viewer: Viewer) -> Mapping[str, Sequence[Any]]:
        return {
            "duels": list(visible_duels(viewer, running=True)),
            "challenges": list(open_challenges(viewer)),
            "phone_copies": list(conflicts(viewer)),
        }

    def event_context(self, viewer: Viewer, during: Callable[[str], Q]) -> Context:
        duels = visible_duels(viewer).filter(during("started_at"))
        tournaments = campaign_tournaments(viewer.campaign).filter(during("started_at"))
        return {
            "duels": duels[:_DUELS_OF_AN_EVENT],
            "duel_count": duels.count(),
            "tournaments": states_of(list(tournaments)),
        }

    def why_kept(self, formula: Formula) -> str:
        # Duels and bans name a formula by its code alone.
        duels = Duel.objects.filter(campaign=formula.campaign_id)
        if duels.filter(settings__cards__has_key=formula.code).exists():
            return IN_USE
        challenges = Challenge.objects.filter(campaign=formula.campaign_id)
        tournaments = Tournament.objects.filter(campaign=formula.campaign_id)
        bans = (
            *challenges.values_list("stored_terms__banned_codes", flat=True),
            *tournaments.values_list("agreed__banned_codes", flat=True),
        )
        if any(formula.code in (codes or ()) for codes in bans):
            return "the terms of a challenge or a tournament ban it"
        return ""

    def differences(self, campaign: Campaign) -> Iterable[str]:
        return duel_differences(campaign)

    def count_replayed(self) -> Mapping[str, int]:
        return {"duels": Duel.objects.count() + Practice.objects.count()}
