"""Each character's papers, beside what was last printed of them."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from larp.campaign.campaigns.models import AccessKey, Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import rivals_of, visible_characters
from larp.campaign.events.days import current_day
from larp.campaign.games import CardPart, games
from larp.campaign.ledger.balances import Balances, balances_of_all
from larp.campaign.paper.models import Printout
from larp.campaign.paper.papers import (
    BADGE,
    CARD,
    LEARNED,
    Paper,
    card_key,
    card_parts_of,
    papers_of,
    slip_of,
)
from larp.campaign.people import keys
from larp.campaign.registrations.queries import expected_characters


@dataclass(frozen=True)
class Standing:
    paper: Paper
    printout: Printout | None

    @property
    def is_current(self) -> bool:
        return self.printout is not None and self.printout.fingerprint == self.paper.fingerprint


@dataclass(frozen=True)
class Folder:
    """The papers of one character that the viewer may print."""

    character: Character
    balances: Balances
    parts: list[CardPart]
    standings: list[Standing]
    link: AccessKey | None
    # The viewer is dueling them or their player, or is in their scene, so some papers are left out.
    is_partial: bool

    @property
    def papers(self) -> list[Paper]:
        return [each.paper for each in self.standings]

    @property
    def outdated(self) -> list[Standing]:
        """Those never printed, or changed since."""
        return [each for each in self.standings if not each.is_current]


def expected_ids(event: Event) -> list[str] | None:
    """Of the characters who are coming or have checked in. None if nobody has registered."""
    expected = expected_characters(event)
    return None if expected is None else list(map(str, expected.values_list("uuid", flat=True)))


def folders_for(viewer: Viewer, event: Event, only: Collection[str] | None = None) -> list[Folder]:
    """Of every active character, or `only` of those with these ids."""
    return _folders(viewer, event, Q() if only is None else Q(uuid__in=only))


def folders_of_run(viewer: Viewer, event: Event, ids: Collection[str]) -> list[Folder]:
    """Of the characters with these ids, those who share their slips, and any that is partial."""
    players = Character.objects.filter(uuid__in=ids).values("player")
    rivals = rivals_of(viewer)
    withheld = Q(pk__in=[*rivals, *_hidden_from(viewer)]) | Q(player__in=list(rivals.values()))
    return _folders(viewer, event, Q(uuid__in=ids) | Q(player__in=players) | withheld)


def changed_since_printed(viewer: Viewer, event: Event, *, everyone: bool = True) -> list[Folder]:
    folders = folders_for(viewer, event, None if everyone else expected_ids(event))
    return [folder for folder in folders if folder.outdated]


def _folders(viewer: Viewer, event: Event, whose: Q) -> list[Folder]:
    viewer.require(Role.STAFF)
    characters = visible_characters(viewer).filter(whose, status=Character.Status.ACTIVE)
    found = list(characters.prefetch_related(*LEARNED, "stocks"))
    printed = _printouts(event, characters)
    balances = balances_of_all(found, current_day(viewer.campaign))
    all_parts = card_parts_of(viewer.campaign, found)
    live = keys.live_keys(AccessKey.Kind.LINK).filter(
        member__in=characters.values("player"), role=Role.PLAYER
    )
    # Oldest first, so that each player is left with their newest.
    links = {link.member_id: link for link in live.reverse()}
    rivals, hidden = rivals_of(viewer), _hidden_from(viewer)

    def folder(character: Character) -> Folder:
        player, parts = character.player, all_parts[character.pk]
        papers = papers_of(event, character, balances[character.pk], parts)
        hides_parts = bool(parts) and character.pk in hidden
        if hides_parts:
            papers = [paper for paper in papers if paper.kind != CARD]
        # The card lists the grimoire too.
        hides_grimoire = character.pk in rivals
        if hides_grimoire:
            papers = [paper for paper in papers if paper.kind == BADGE]
        link, hides_link = None, player is not None and player.pk in rivals.values()
        if player and not hides_link:
            link = links.get(player.pk)
            papers.append(slip_of(event, link))
        standings = [Standing(paper, printed.get((character.pk, paper.key))) for paper in papers]
        is_partial = hides_grimoire or hides_link or hides_parts
        return Folder(character, balances[character.pk], parts, standings, link, is_partial)

    return [folder(character) for character in found]


def _hidden_from(viewer: Viewer) -> set[int]:
    return {pk for game in games() for pk in game.hides_parts_of(viewer)}


def _printouts(event: Event, characters: QuerySet[Character]) -> dict[tuple[int, str], Printout]:
    """By character's pk and key, less the cards of other events, which pile up."""
    wanted = Q(key=card_key(event)) | ~Q(key__startswith=CARD)
    printouts = Printout.objects.filter(wanted, character__in=characters)
    return {(each.character_id, each.key): each for each in printouts}
