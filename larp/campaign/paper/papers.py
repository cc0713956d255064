"""The papers that a character carries at an event. Printing and the desk compare fingerprints."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from larp.campaign.campaigns.models import AccessKey, Event
from larp.campaign.characters.models import Character
from larp.campaign.events.days import current_day
from larp.campaign.formulas.models import Formula
from larp.campaign.games import games
from larp.campaign.learning.models import Learnable
from larp.campaign.ledger.balances import balances_of_all, spendable
from larp.campaign.ledger.models import Stock
from larp.campaign.paper.learned import carded, learned_by
from larp.campaign.paper.sheet_parts import sheet_parts

CARD, BADGE, SLIP = "card", "badge", "slip"
# The card of anything that is learned. The API and stored hand-overs know it by this word.
CUTOUT = "formula"
# The set of all that is common, which belongs to no character.
COMMON = "common"

_ENCODER = json.JSONEncoder(default=str, sort_keys=True, check_circular=False)


@dataclass(frozen=True)
class Paper:
    kind: str
    # Names the paper among the character's own, whatever its version.
    key: str
    label: str
    # Changes whenever a printed copy would be wrong. A day's spending does not change it.
    fingerprint: str


class Paperwork:
    """What is on the papers of some characters, read together. No rights are checked.

    Select their `player` and `cabal`.
    """

    def __init__(self, event: Event, characters: Sequence[Character]) -> None:
        self._event, campaign = event, event.campaign
        learned = learned_by(characters)
        found = [
            sheet_parts(campaign, characters, learned),
            *(game.card_parts(campaign, characters) for game in games()),
        ]
        # These three are by each character's pk. Parts are a card's lines that are not boxes.
        self.balances = balances_of_all(characters, current_day(campaign))
        self.carded = {pk: carded(each) for pk, each in learned.items()}
        self.parts = {pk: [part for each in found for part in each.get(pk, ())] for pk in learned}
        self._items: defaultdict[int, list[object]] = defaultdict(list)
        stocks = Stock.objects.filter(holder__in=list(learned), is_gone=False)
        for holder, *item in stocks.exclude(kind=Stock.PREPARED).values_list(
            "holder", "name", "description", "capacity", "opens_duels"
        ):
            self._items[holder].append(item)
        self._cutout = cache(cutout_of)

    def papers_of(self, character: Character) -> list[Paper]:
        """The card, the badge and a card for each thing learned.

        A formula's paper gives away the grimoire: hide those from a viewer who `is_rival`.
        """
        event, things = self._event, self.carded[character.pk]
        card = (
            (character.name, character.player, character.caster, character.may_lead),
            printed_cabal(character),
            (event.name, event.starts_on, event.ends_on),
            [
                (each.pool.name, each.limit, each.carries_over)
                for each in spendable(character, self.balances[character.pk])
            ],
            # Stored fingerprints depend on this order, which is not the order on the card.
            [formula.name for formula in sorted(formulas_among(things), key=str)],
            self._items[character.pk],
            *(part.content for part in self.parts[character.pk]),
        )
        badge = (character.name, character.player, event.campaign.camp_address)
        return [
            _paper(CARD, card_key(event), "Character card", card),
            _paper(BADGE, BADGE, "Badge", badge),
            *map(self._cutout, things),
        ]


def card_key(event: Event) -> str:
    return f"{CARD} {event.uuid}"


def formulas_among(things: Sequence[Learnable]) -> list[Formula]:
    return [each for each in things if isinstance(each, Formula)]


def cutout_of(thing: Learnable) -> Paper:
    """The card of a formula, a ritual, a spell or a skill."""
    name = thing.code if isinstance(thing, Formula) else thing.pk
    return _paper(CUTOUT, f"{thing.kind} {name}", f"{thing} card", thing.card())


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
    digest = hashlib.sha256(_ENCODER.encode(content).encode())
    return Paper(kind, key, label, digest.hexdigest())
