"""The sheets of a print run, as they stand now and as this viewer may see them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from django.conf import settings

from larp.campaign.camp import pairing
from larp.campaign.campaigns.addresses import badge_url, sign_in_url
from larp.campaign.campaigns.models import Member
from larp.campaign.campaigns.viewer import Viewer
from larp.campaign.characters.models import Character
from larp.campaign.learning.models import KINDS, Learnable, model_of
from larp.campaign.learning.queries import readable
from larp.campaign.ledger.models import BONES, FULL_MANA
from larp.campaign.paper.cards import Card, cards_of
from larp.campaign.paper.folders import Folder, expected_ids, folders_for, folders_of_run
from larp.campaign.paper.models import PrintRun
from larp.campaign.paper.papers import (
    BADGE,
    CARD,
    COMMON,
    CUTOUT,
    SLIP,
    cutout_of,
    printed_cabal,
)
from larp.campaign.paper.runs import ROSTER, SCORES, WHOLE_ROSTER
from larp.campaign.people import keys

SCORE_SHEETS = 4


@dataclass(frozen=True)
class RosterLine:
    character: Character
    cabal: str
    bones: int | None
    mana: int | None


@dataclass(frozen=True)
class Slip:
    player: Member
    characters: list[Character]
    url: str
    # The same link on the hosted site. Empty if there is none, or `url` leads there.
    home_url: str


@dataclass(frozen=True)
class Pack:
    roster: list[RosterLine]
    cards: list[Card]
    cutouts: list[tuple[Character, Learnable]]
    common: list[Learnable]
    badges: list[tuple[Character, str]]
    score_sheets: range
    slips: list[Slip]
    # Those with papers that the viewer may not see, because they are dueling.
    withheld: list[Character]


def pack_of(viewer: Viewer, run: PrintRun, site: str) -> Pack:
    """An event's pack of papers. `site` is the address that the QR codes lead to."""
    if ROSTER in run.parts:
        expected = None if WHOLE_ROSTER in run.parts else expected_ids(run.event)
        only = None if expected is None else [*expected, *run.papers]
        folders = folders_for(viewer, run.event, only)
    else:
        folders = folders_of_run(viewer, run.event, list(run.papers))
    chosen = {folder.character.pk: _chosen(run, folder) for folder in folders}
    cutout = cache(cutout_of)

    def having(kind: str) -> list[Folder]:
        return [folder for folder in folders if kind in chosen[folder.character.pk].values()]

    return Pack(
        roster=_roster(folders) if ROSTER in run.parts else [],
        cards=cards_of(viewer, run.event, having(CARD)),
        cutouts=[
            (folder.character, thing)
            for folder in having(CUTOUT)
            for thing in folder.carded
            if cutout(thing).key in chosen[folder.character.pk]
        ],
        common=_common(viewer) if COMMON in run.parts else [],
        badges=[(each.character, badge_url(site, each.character.uuid)) for each in having(BADGE)],
        score_sheets=range(SCORE_SHEETS if SCORES in run.parts else 0),
        slips=_slips(viewer, having(SLIP), folders, site),
        withheld=[folder.character for folder in folders if folder.is_partial],
    )


def _chosen(run: PrintRun, folder: Folder) -> dict[str, str]:
    """The kind of each of the folder's papers that is in the run, by its key."""
    wanted = run.papers.get(str(folder.character.uuid), ())
    return {paper.key: paper.kind for paper in folder.papers if paper.key in wanted}


def _common(viewer: Viewer) -> list[Learnable]:
    models = map(model_of, KINDS)
    return [each for model in models for each in readable(viewer, model).filter(model.COMMON)]


def _roster(folders: Sequence[Folder]) -> list[RosterLine]:
    return [
        RosterLine(
            folder.character,
            printed_cabal(folder.character),
            folder.balances[BONES].total if folder.character.is_ritualist else None,
            folder.balances[FULL_MANA].total if folder.character.is_mana_caster else None,
        )
        for folder in folders
        if folder.character.player
    ]


def _slips(
    viewer: Viewer, wanted: Sequence[Folder], folders: Sequence[Folder], site: str
) -> list[Slip]:
    slips, home, secret_of = [], _hosted_site(), keys.secrets_shown_to(viewer)
    sharing = defaultdict(list)
    for folder in folders:
        sharing[folder.link].append(folder.character)
    for link in {folder.link for folder in wanted if folder.link}:
        if secret := secret_of(link):
            home_url = sign_in_url(home, secret) if home and home != site else ""
            slips.append(Slip(link.member, sharing[link], sign_in_url(site, secret), home_url))
    return sorted(slips, key=lambda slip: (slip.player.sort_key, slip.player.pk))


def _hosted_site() -> str:
    """This site's public address or, on the camp's laptop, that of the site it is paired with."""
    paired = pairing.load()
    return (settings.PUBLIC_URL or (paired.url if paired else "")).rstrip("/")
