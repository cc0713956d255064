"""The challenges, duels, scenes and battles that call for a character, for their sheet."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet

from dueling.challenges.models import Challenge
from dueling.challenges.queries import challenges_of
from dueling.duels.models import Duel
from dueling.rules.status import IN_PROGRESS
from larp.arena.queries import arena_calls_for
from larp.campaigns.models import Campaign
from larp.characters.models import Character
from larp.core.prepared import prepared
from larp.scenes.queries import calls_for
from larp.tabletop.words import counted

_ROWS = 2


@dataclass(frozen=True)
class Kind:
    noun: str
    route: str
    icon: str


_DUEL = Kind("duel", "duel", "duel")
_CHALLENGE = Kind("challenge", "challenge", "duel")
_SCENE = Kind("scene", "scene", "candle")
_BATTLE = Kind("battle", "battle", "imp-laugh")
_ARENA_CHALLENGE = Kind("challenge", "arena-challenge", "imp-laugh")


@dataclass(frozen=True)
class Summons:
    kind: Kind
    id: UUID
    # The heading is these words, and then the name.
    words: str
    name: str
    detail: str
    is_urgent: bool = False

    @property
    def route(self) -> str:
        return self.kind.route

    @property
    def icon(self) -> str:
        return self.kind.icon


@dataclass(frozen=True)
class Summonses:
    shown: list[Summons]
    folded: list[Summons]

    @property
    def urgent_folded(self) -> int:
        return sum(each.is_urgent for each in self.folded)

    @property
    def folded_in_words(self) -> str:
        # One line, or the gauges leave a phone's first screen.
        counts = Counter(each.kind.noun for each in self.folded)
        return "Also " + ", ".join(counted(n, noun) for noun, n in counts.items())


def summonses(campaign: Campaign, character: Character) -> Summonses:
    """For a character whom the viewer has a right to. The most pressing come first."""
    waiting = [_to_challenge(campaign, character, each) for each in challenges_of(character.pk)]
    duels = [
        Summons(
            _DUEL,
            duel_id,
            "Dueling",
            black if white_id == character.pk else white,
            "In recess" if in_recess else "Go to the board",
        )
        for duel_id, white_id, white, black, in_recess in _running(character.pk)
    ]
    scenes = [_to_scene(*call) for call in calls_for(character.pk)]
    if campaign.arena_is_on:
        waiting += [_to_arena(*call) for call in arena_calls_for(character.pk)]
    # A duel's clock may be running.
    found = duels + sorted(scenes + waiting, key=lambda each: not each.is_urgent)
    # The fold takes a row itself.
    shown = _ROWS if len(found) <= _ROWS else _ROWS - 1
    return Summonses(found[:shown], found[shown:])


def _to_scene(scene_id: UUID, title: str, is_awaited: bool) -> Summons:
    detail = "The table is waiting for you" if is_awaited else "Follow the scene"
    return Summons(_SCENE, scene_id, "Scene:", title, detail, is_awaited)


def _to_arena(row_id: UUID, rival: str, has_begun: bool, is_awaited: bool) -> Summons:
    if has_begun:
        detail = "It is your turn" if is_awaited else "It is their turn"
        return Summons(_BATTLE, row_id, "In the arena with", rival, detail, is_awaited)
    detail = "Choose a team, or decline" if is_awaited else "Waiting for them to accept"
    return Summons(_ARENA_CHALLENGE, row_id, "Arena challenge:", rival, detail, is_awaited)


def _to_challenge(campaign: Campaign, character: Character, challenge: Challenge) -> Summons:
    if character not in challenge.parties:
        detail = f"Asked to assist in their {campaign.praxis_term}"
        return Summons(_CHALLENGE, challenge.uuid, "The duel of", str(challenge), detail, True)
    rival = challenge.black if character == challenge.white else challenge.white
    words = "Challenge to" if character == challenge.issuer else "Challenged by"
    if challenge.is_arranged:
        words = "Paired with"
    if challenge.is_agreed:
        detail, is_urgent = f"Open it with the {campaign.praxis_term}", True
    elif not challenge.revision:
        is_urgent = character == challenge.white
        detail = "Set the terms, or decline" if is_urgent else "Waiting for their terms"
    else:
        is_urgent = not (challenge.accepted_by(character) and not challenge.accepted_by(rival))
        detail = "Read the terms" if is_urgent else "Waiting for them to accept"
    return Summons(_CHALLENGE, challenge.uuid, words, rival.name, detail, is_urgent)


@prepared
def _running(character_id: int) -> QuerySet[Duel, tuple[UUID, int, str, str, bool]]:
    theirs = Q(white=character_id) | Q(black=character_id)
    duels = Duel.objects.filter(theirs, status__in=IN_PROGRESS)
    return duels.values_list("uuid", "white", "white__name", "black__name", "in_recess")
