"""Each character's papers, beside what was last printed of them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from larp.base.progress import with_progress
from larp.campaign.campaigns.models import AccessKey, Event
from larp.campaign.campaigns.roles import Role
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.characters.queries import rivals_of, visible_characters
from larp.campaign.games import CardPart, games
from larp.campaign.learning.models import Learnable
from larp.campaign.ledger.balances import Balances
from larp.campaign.paper.models import Printout
from larp.campaign.paper.papers import (
    BADGE,
    CARD,
    Paper,
    Paperwork,
    card_key,
    slip_of,
)
from larp.campaign.people import keys
from larp.campaign.registrations.queries import expected_characters

# Finding what has changed means working out every paper. For more characters than this, a page
# does so only when it is asked to.
MOST_CHECKED_UNASKED = 40


class Standing(NamedTuple):
    paper: Paper
    # Of the version that was printed last, if one was.
    fingerprint: str = ""
    printed_at: datetime | None = None

    @property
    def is_current(self) -> bool:
        return self.fingerprint == self.paper.fingerprint


@dataclass(frozen=True)
class Folder:
    """The papers of one character that the viewer may print."""

    character: Character
    balances: Balances
    # What they have learned that has a card of its own.
    carded: list[Learnable]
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
    return _folders(viewer, event, active_characters(viewer, only))


def folders_of_run(viewer: Viewer, event: Event, ids: Collection[str]) -> list[Folder]:
    """Of the characters with these ids, those who share their slips, and any that is partial."""
    players = Character.objects.filter(uuid__in=ids).values("player")
    whose = Q(uuid__in=ids) | Q(player__in=players) | _is_withheld(viewer)
    return _folders(viewer, event, active_characters(viewer).filter(whose))


def changed_since_printed(viewer: Viewer, event: Event, *, everyone: bool = True) -> list[Folder]:
    folders = folders_for(viewer, event, None if everyone else expected_ids(event))
    return [folder for folder in folders if folder.outdated]


def active_characters(viewer: Viewer, only: Collection[str] | None = None) -> QuerySet[Character]:
    """Those who have papers, or `only` those of them with these ids."""
    viewer.require(Role.STAFF)
    active = visible_characters(viewer).filter(status=Character.Status.ACTIVE)
    return active if only is None else active.filter(uuid__in=only)


def lacking_cards(event: Event, characters: QuerySet[Character]) -> QuerySet[Character]:
    """Those whose card for the event was never printed."""
    printed = Printout.objects.filter(character=OuterRef("pk"), key=card_key(event))
    return characters.exclude(Exists(printed))


def withheld_among(
    viewer: Viewer, event: Event, characters: QuerySet[Character]
) -> list[Character]:
    """Those whose folders are partial."""
    folders = _folders(viewer, event, characters.filter(_is_withheld(viewer)))
    return [folder.character for folder in folders if folder.is_partial]


def _is_withheld(viewer: Viewer) -> Q:
    rivals = rivals_of(viewer)
    return Q(pk__in=[*rivals, *_hidden_from(viewer)]) | Q(player__in=list(rivals.values()))


def _folders(viewer: Viewer, event: Event, characters: QuerySet[Character]) -> list[Folder]:
    found = list(characters)
    if not found:
        return []
    paperwork, printed = Paperwork(event, found), _printouts(event, found)
    links = keys.current_links(viewer, [each.player for each in found if each.player])
    rivals, hidden = rivals_of(viewer), _hidden_from(viewer)

    def folder(character: Character) -> Folder:
        pk, player = character.pk, character.player
        papers, parts = paperwork.papers_of(character), paperwork.parts[pk]
        hides_parts = bool(parts) and pk in hidden
        if hides_parts:
            papers = [paper for paper in papers if paper.kind != CARD]
        # The card lists the grimoire too.
        hides_grimoire = pk in rivals
        if hides_grimoire:
            papers = [paper for paper in papers if paper.kind == BADGE]
        link, hides_link = None, player is not None and player.pk in rivals.values()
        if player and not hides_link:
            link = links.get(player.pk)
            papers.append(slip_of(event, link))
        return Folder(
            character,
            paperwork.balances[pk],
            paperwork.carded[pk],
            parts,
            [Standing(paper, *printed.get((pk, paper.key), ())) for paper in papers],
            link,
            is_partial=hides_grimoire or hides_link or hides_parts,
        )

    return list(map(folder, with_progress(found, len(found), "Reading sheets")))


def _hidden_from(viewer: Viewer) -> set[int]:
    return {pk for game in games() for pk in game.hides_parts_of(viewer)}


def _printouts(
    event: Event, characters: list[Character]
) -> dict[tuple[int, str], tuple[str, datetime]]:
    """By character's pk and key, less the cards of other events, which pile up."""
    wanted = Q(key=card_key(event)) | ~Q(key__startswith=CARD)
    printouts = Printout.objects.filter(wanted, character__in=[each.pk for each in characters])
    rows = printouts.values_list("character", "key", "fingerprint", "printed_at")
    return {(character, key): (fingerprint, at) for character, key, fingerprint, at in rows}
