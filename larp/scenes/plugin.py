"""What refereed scenes, and the traits and harm that go with them, add to a campaign."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from django.db.models import Q

from larp.campaign.campaigns.feed import id_in_topic
from larp.campaign.campaigns.models import Campaign, GameDay
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.downtime.models import Bga
from larp.campaign.games import Alert, AlertKind, CardPart, Context, GamePlugin, Tab
from larp.campaign.merging.rules import OnMerge, Rule
from larp.campaign.navigation.entries import Job, MenuEntry
from larp.campaign.npcs.models import Template
from larp.scenes.scenes import bgas as bga_scenes
from larp.scenes.scenes.models import Scene
from larp.scenes.scenes.queries import calls_for, get_scene, visible_scenes
from larp.scenes.topics import SCENES, TRAITS
from larp.scenes.traits.access import own_scenes
from larp.scenes.traits.clock_corrections import rewind_harm
from larp.scenes.traits.models import Profile
from larp.scenes.traits.pending_rulings import count_awaiting
from larp.scenes.traits.rulesets import any_on, systems_on
from larp.scenes.traits.summaries import (
    OnSheet,
    TraitSummary,
    trait_summaries_of,
    trait_summaries_of_all,
)
from larp.scenes.traits.templates import inherit_traits
from larp.scenes.verification import scene_differences

_SCENE = AlertKind("scene", "candle", place=1)


def _is_on(viewer: Viewer) -> bool:
    return any_on(viewer.campaign)


_ENTRIES = (
    MenuEntry("Scenes", "scene", "scenes", Role.PLAYER, Job.AT_AN_EVENT, "dice roll", _is_on),
    MenuEntry(
        "Lasting harm",
        "menu/harm",
        "harms",
        Role.REFEREE,
        Job.AT_AN_EVENT,
        "wounds injuries heal",
        _is_on,
    ),
    MenuEntry(
        "Dice systems",
        "menu/odds",
        "systems",
        Role.ORGANISER,
        None,
        "switch on scenes Mage Blade Ripples Cortex",
    ),
)

_MERGE_RULES = {
    "scenes.Participant.character": Rule("scenes", OnMerge.REFUSE),
    "scenes.Scene.subject": Rule("scenes about them", OnMerge.REFUSE),
    "traits.Care.actor": Rule("changes that they made"),
    "traits.Profile.character": Rule(
        "traits and harm",
        history=Q(history__isnull=False) | Q(healings__isnull=False),
        one_per=("ruleset",),
        advice="Swap which one stays.",
    ),
}


class Scenes(GamePlugin):
    urls = ["larp.scenes.scenes.urls", "larp.scenes.traits.urls"]
    menu_entries = _ENTRIES
    merge_rules = _MERGE_RULES
    parts = "scenes/parts"
    demo = "larp.scenes.demo.add_to_demo"
    topic_prefixes = (SCENES,)

    def tabs(self, viewer: Viewer) -> Iterable[Tab]:
        # Staff have no room for a sixth tab, and a player is called to a scene by their sheet.
        if viewer.role == Role.REFEREE and any_on(viewer.campaign):
            waiting = count_awaiting(viewer)
            yield Tab(2, f"Scenes ({waiting})" if waiting else "Scenes", "scene", "scenes")

    def page_context(self, viewer: Viewer) -> Context:
        return {"systems_on": cache(partial(systems_on, viewer.campaign))}

    def admits(self, viewer: Viewer, topic: str) -> bool:
        if topic == TRAITS:
            viewer.require(Role.REFEREE)
        elif topic.startswith(f"{SCENES}-"):
            get_scene(viewer, id_in_topic(topic.removeprefix(f"{SCENES}-")))
        else:
            return topic == SCENES
        return True

    def alerts(self, campaign: Campaign, character: Character) -> Iterable[Alert]:
        for scene_id, title, is_awaited in calls_for(character.pk):
            detail = "The table is waiting for you" if is_awaited else "Follow the scene"
            yield Alert(_SCENE, scene_id, "Scene:", title, detail, is_awaited)

    def sheet_context(self, viewer: Viewer, character: Character, today: GameDay) -> Context:
        systems = tuple(map(OnSheet.of, trait_summaries_of(viewer, character, today)))
        return {"trait_summaries": systems, "hurt": tuple(each for each in systems if each.harms)}

    def card_parts(
        self, campaign: Campaign, characters: Sequence[Character]
    ) -> Mapping[int, Sequence[CardPart]]:
        found = trait_summaries_of_all(campaign, characters)
        return {
            pk: [_card_part(each) for each in trait_summaries]
            for pk, trait_summaries in found.items()
        }

    def hides_parts_of(self, viewer: Viewer) -> Iterable[int]:
        beside = Profile.objects.filter(held_by__in=own_scenes(viewer))
        return beside.exclude(character__player=viewer.member).values_list("character", flat=True)

    def loose_ends(self, viewer: Viewer) -> Mapping[str, Sequence[Any]]:
        return {"scenes": list(visible_scenes(viewer, is_open=True))}

    def bga_context(self, viewer: Viewer, bga: Bga) -> Context:
        return bga_scenes.scene_parts(viewer, bga)

    def stories(self, viewer: Viewer, bgas: Sequence[Bga]) -> Mapping[int, Sequence[Any]]:
        return bga_scenes.stories_of_all(viewer, bgas)

    def differences(self, campaign: Campaign) -> Iterable[str]:
        return scene_differences(campaign)

    def count_replayed(self) -> Mapping[str, int]:
        return {"scenes": Scene.objects.count()}

    def on_npc_stamped(self, template: Template, npc: Character) -> None:
        inherit_traits(template, npc)

    def on_answers_released(self, bgas: Sequence[Bga]) -> None:
        bga_scenes.reveal_scenes(bgas)

    def on_time_rewound(self, viewer: Viewer) -> None:
        rewind_harm(viewer)


def _card_part(trait_summary: TraitSummary) -> CardPart:
    # How a harm heals is not printed, since that can read differently each day.
    harms = [(harm.name, harm.severity, harm.effect, harm.payoff) for harm in trait_summary.harms]
    return CardPart(
        "traits/on_card.html", trait_summary, (trait_summary.rules.key, trait_summary.brief, harms)
    )
