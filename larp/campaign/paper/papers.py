"""The papers that a character carries at an event. Printing and the desk compare fingerprints."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from larp.campaign.campaigns.models import AccessKey, Campaign, Event
from larp.campaign.characters.models import Character
from larp.campaign.formulas.models import Formula
from larp.campaign.games import CardPart, games
from larp.campaign.learning.models import KINDS, Learnable
from larp.campaign.ledger.balances import Balances, spendable
from larp.campaign.ledger.models import Stock
from larp.campaign.paper.sheet_parts import sheet_parts

CARD, BADGE, SLIP = "card", "badge", "slip"
# The card of anything that is learned. The API and stored hand-overs know it by this word.
CUTOUT = "formula"
# What `papers_of` reads of a character's grants.
LEARNED = tuple(f"grants__{path}" for path in ("formula", "ritual", "spell__pool", "skill"))
# The set of all that is common, which belongs to no character.
COMMON = "common"


@dataclass(frozen=True)
class Paper:
    kind: str
    # Names the paper among the character's own, whatever its version.
    key: str
    label: str
    # Changes whenever a printed copy would be wrong. A day's spending does not change it.
    fingerprint: str


def papers_of(
    event: Event, character: Character, balances: Balances, parts: Sequence[CardPart] = ()
) -> list[Paper]:
    """The card, the badge and a card for each thing learned. No rights are checked.

    A formula's paper gives away the grimoire: hide those from a viewer who `is_rival`.
    For many characters, prefetch `LEARNED` and `stocks`, and select `player` and `cabal`.
    """
    formulas = carded_formulas(character)
    items = [s for s in character.stocks.all() if s.kind != Stock.PREPARED and not s.is_gone]
    card = (
        (character.name, character.player, character.caster, character.may_lead),
        printed_cabal(character),
        (event.name, event.starts_on, event.ends_on),
        [
            (each.pool.name, each.limit, each.carries_over)
            for each in spendable(character, balances)
        ],
        # Stored fingerprints depend on this order, which is not the order on the card.
        [formula.name for formula in sorted(formulas, key=str)],
        [(each.name, each.description, each.capacity, each.opens_duels) for each in items],
        *(part.content for part in parts),
    )
    badge = (character.name, character.player, event.campaign.camp_address)
    return [
        _paper(CARD, card_key(event), "Character card", card),
        _paper(BADGE, BADGE, "Badge", badge),
        *map(cutout_of, carded(character)),
    ]


def card_parts_of(campaign: Campaign, characters: Sequence[Character]) -> dict[int, list[CardPart]]:
    """The lines of each one's card that are not boxes to cross, by pk. Prefetch `LEARNED`."""
    found = [
        sheet_parts(campaign, characters),
        *(game.card_parts(campaign, characters) for game in games()),
    ]
    return {c.pk: [part for each in found for part in each.get(c.pk, ())] for c in characters}


def card_key(event: Event) -> str:
    return f"{CARD} {event.uuid}"


def carded_formulas(character: Character) -> list[Formula]:
    return [each for each in carded(character) if isinstance(each, Formula)]


def carded(character: Character) -> list[Learnable]:
    """What they have learned, less what is common, and so is in the set that lies on the table."""
    learned = (grant.subject for grant in character.grants.all() if grant.rank)
    things = [each for each in learned if each and not each.is_common]
    return sorted(things, key=lambda each: (list(KINDS).index(each.kind), each.sort_key))


def cutout_of(thing: Learnable) -> Paper:
    """The card of a formula, a ritual, a spell or a skill."""
    if isinstance(thing, Formula):
        return _formula_paper(thing.code, f"{thing} card", tuple(thing.card().items()))
    return _paper(CUTOUT, f"{thing.kind} {thing.pk}", f"{thing} card", thing.card())


@lru_cache(maxsize=1024)
def _formula_paper(code: str, label: str, card: tuple[tuple[str, object], ...]) -> Paper:
    """Many characters carry the same card."""
    return _paper(CUTOUT, f"{Formula.kind} {code}", label, dict(card))


def printed_cabal(character: Character) -> str:
    """Paper gets left on tables, so a secret cabal is printed nowhere."""
    cabal = character.cabal
    return cabal.name if cabal and not cabal.is_secret else ""


def slip_of(event: Event, link: AccessKey | None) -> Paper:
    """The player's sign-in slip, which goes out of date when its link is revoked."""
    wifi = [code] if (code := event.campaign.wifi_code) else []
    content = (link and link.uuid, event.campaign.camp_address, *wifi)
    return _paper(SLIP, SLIP, "Sign-in slip", content)


def _paper(kind: str, key: str, label: str, content: object) -> Paper:
    digest = hashlib.sha256(json.dumps(content, default=str, sort_keys=True).encode())
    return Paper(kind, key, label, digest.hexdigest())
