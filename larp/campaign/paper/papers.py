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
from larp.campaign.ledger.balances import Balances, spendable
from larp.campaign.ledger.models import Stock

CARD, BADGE, FORMULA, SLIP = "card", "badge", "formula", "slip"
# The set of common formulas, which belongs to no character.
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
    """The card, the badge and a card for each learned formula. No rights are checked.

    A formula's paper gives away the grimoire: hide those from a viewer who `is_rival`.
    For many characters, prefetch `grants__formula` and `stocks`, and select `player` and `cabal`.
    """
    formulas = carded_formulas(character)
    items = [s for s in character.stocks.all() if s.kind == Stock.ITEM and not s.is_gone]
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
        *map(formula_paper, formulas),
    ]


def card_parts_of(campaign: Campaign, characters: Sequence[Character]) -> dict[int, list[CardPart]]:
    """What the games add to each one's card, by pk."""
    found = [game.card_parts(campaign, characters) for game in games()]
    return {c.pk: [part for each in found for part in each.get(c.pk, ())] for c in characters}


def card_key(event: Event) -> str:
    return f"{CARD} {event.uuid}"


def carded_formulas(character: Character) -> list[Formula]:
    """Those learned, less any that have since become common and so lie on the dueling table."""
    learned = (grant.formula for grant in character.grants.all() if grant.formula)
    return sorted((each for each in learned if not each.is_common), key=lambda each: each.sort_key)


def formula_paper(formula: Formula) -> Paper:
    return _formula_paper(formula.code, f"{formula} card", tuple(formula.card().items()))


@lru_cache(maxsize=1024)
def _formula_paper(code: str, label: str, card: tuple[tuple[str, object], ...]) -> Paper:
    """Many characters carry the same card."""
    return _paper(FORMULA, f"{FORMULA} {code}", label, dict(card))


def printed_cabal(character: Character) -> str:
    """Paper gets left on tables, so a secret cabal is printed nowhere."""
    cabal = character.cabal
    return cabal.name if cabal and not cabal.is_secret else ""


def slip_of(event: Event, link: AccessKey | None) -> Paper:
    """The player's sign-in slip, which goes out of date when its link is revoked."""
    content = (link and link.uuid, event.campaign.camp_address)
    return _paper(SLIP, SLIP, "Sign-in slip", content)


def _paper(kind: str, key: str, label: str, content: object) -> Paper:
    digest = hashlib.sha256(json.dumps(content, default=str, sort_keys=True).encode())
    return Paper(kind, key, label, digest.hexdigest())
